fluxarium_add_test(mapping_files_tests SOURCES files_test.cpp LIBRARIES fluxarium_mapping_files fmt::fmt)
fluxarium_add_test(mapping_search_tests SOURCES search_test.cpp LIBRARIES fluxarium_mapping_search)

# The example's wall is 1.92 m by 1.44 m, which touches 20 by 16 of its voxels.
set(wall_report "320 occupied voxels
  the wall's colour is 200 40 30
  a box through it has 4 occupied, 8 free and 4 unknown
  a ray hits after 1[.]50 m
  a ray hits nothing
  the nearest obstacle is 0[.]30 m away
")
add_dependencies(mapping_search_tests query_map)
add_test(NAME Example.QueryMapFindsItsWallOnTheDeviceAndOnTheMirror COMMAND query_map)
set_property(TEST Example.QueryMapFindsItsWallOnTheDeviceAndOnTheMirror PROPERTY PASS_REGULAR_EXPRESSION
  "^device: ${wall_report}mirror: ${wall_report}$")

fluxarium_add_test(mapping_map_tests SOURCES fusion_test.cpp map_rig.cpp mirror_test.cpp LIBRARIES fluxarium_mapping_map)
fluxarium_add_test(mapping_solver_tests SOURCES solver_test.cpp LIBRARIES fluxarium_mapping_solver fluxarium_recording_writer)

find_package(JPEG REQUIRED)
find_package(PNG REQUIRED)
add_library(fluxarium_recording_writer STATIC recording_writer.cpp)
target_link_libraries(fluxarium_recording_writer
  PUBLIC fluxarium_mapping_input fluxarium_test_support PRIVATE fmt::fmt JPEG::JPEG PNG::PNG)
fluxarium_add_test(mapping_input_tests
  SOURCES image_file_test.cpp input_follow_test.cpp input_guess_test.cpp input_rig.cpp input_test.cpp
  LIBRARIES fluxarium_recording_writer)
fluxarium_add_test(mapping_view_tests SOURCES view_test.cpp LIBRARIES fluxarium_mapping_view)
fluxarium_add_test(mapping_room_tests SOURCES room_map_test.cpp room_test.cpp LIBRARIES fluxarium_mapping_room fluxarium_mapping_map)
