add_library(fluxarium_reservoir_results STATIC
  cell_export.cpp earlier_summary.cpp ecl_headers.cpp grid_files.cpp history.cpp mnemonics.cpp result_files.cpp
  snapshot.cpp vectors.cpp)
target_link_libraries(fluxarium_reservoir_results
  PUBLIC glm::glm
  PRIVATE fluxarium_io fluxarium_reservoir_ecl_file fluxarium_scene fmt::fmt)
