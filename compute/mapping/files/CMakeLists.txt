add_library(fluxarium_mapping_files STATIC bt_file.cpp costmap.cpp map_file.cpp map_scan.cpp)
target_link_libraries(fluxarium_mapping_files
  PUBLIC fluxarium_mapping_map fluxarium_scan glm::glm
  PRIVATE fluxarium_io fluxarium_scene fmt::fmt PkgConfig::octomap)
