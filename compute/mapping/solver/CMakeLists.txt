add_library(fluxarium_mapping_solver STATIC
  map_arrangement.cpp
  map_model.cpp map_profile.cpp map_simulation.cpp map_state.cpp mapping_solver.cpp read_input.cpp read_setup.cpp)
target_link_libraries(fluxarium_mapping_solver
  PUBLIC fluxarium_run fluxarium_mapping_map
  PRIVATE fluxarium_mapping_files fluxarium_mapping_input fluxarium_mapping_room fluxarium_mapping_validation
          fluxarium_mapping_search fluxarium_mapping_view fmt::fmt)
