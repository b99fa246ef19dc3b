pkg_check_modules(octomap REQUIRED IMPORTED_TARGET GLOBAL octomap)

add_library(fluxarium_scan STATIC
  bt_check.cpp bt_scan.cpp carving.cpp scan.cpp scan_keys.cpp survey.cpp voxels_file.cpp)
target_link_libraries(fluxarium_scan
  PUBLIC fluxarium_scene PRIVATE fluxarium_io fluxarium_resources fmt::fmt PkgConfig::octomap)
