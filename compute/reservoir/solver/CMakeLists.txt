add_library(fluxarium_reservoir_solver STATIC
  deck_profile.cpp drilling.cpp loaded_deck.cpp read_setup.cpp read_wells.cpp reservoir_model.cpp
  reservoir_simulation.cpp reservoir_solver.cpp steering.cpp well_arrangement.cpp)
target_link_libraries(fluxarium_reservoir_solver
  PUBLIC fluxarium_run
  PRIVATE fluxarium_reservoir_deck fluxarium_reservoir_examples fluxarium_reservoir_flow fluxarium_reservoir_grid
          fluxarium_reservoir_results fluxarium_reservoir_validation fluxarium_reservoir_view fmt::fmt)
