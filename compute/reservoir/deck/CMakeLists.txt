# OPM's own CMake package asks for Boost.Test, so the library is found directly.
find_library(OPM_COMMON_LIBRARY opmcommon REQUIRED)
find_path(OPM_COMMON_INCLUDE_DIR opm/input/eclipse/Parser/Parser.hpp REQUIRED)

add_library(fluxarium_reservoir_deck STATIC
  cell_volume.cpp
  deck_reader.cpp
  deck_text.cpp
  item_checks.cpp
  keyword_checks.cpp
  keyword_policy.cpp
  keywords.cpp
  opm_fluids.cpp
  opm_grid.cpp
  opm_messages.cpp
  opm_schedule.cpp
  table_order.cpp
)
target_include_directories(fluxarium_reservoir_deck SYSTEM PRIVATE ${OPM_COMMON_INCLUDE_DIR})
target_link_libraries(fluxarium_reservoir_deck
  PUBLIC fluxarium_scene
  PRIVATE fluxarium_reservoir_fluid fluxarium_reservoir_grid fmt::fmt ${OPM_COMMON_LIBRARY}
)

# The writing half stands apart, so that what only writes results need not wait for the parser.
add_library(fluxarium_reservoir_ecl_file STATIC ecl_file.cpp)
target_include_directories(fluxarium_reservoir_ecl_file SYSTEM PRIVATE ${OPM_COMMON_INCLUDE_DIR})
target_link_libraries(fluxarium_reservoir_ecl_file PUBLIC fluxarium_io PRIVATE ${OPM_COMMON_LIBRARY})
