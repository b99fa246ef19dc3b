find_package(Threads REQUIRED)
find_package(nlohmann_json REQUIRED)

add_library(fluxarium_mapping_input STATIC
  calibration.cpp
  feed.cpp
  find_trajectory.cpp
  folder_watch.cpp
  layout.cpp
  line_file.cpp
  load_frame.cpp
  numbered_frames.cpp
  pose_text.cpp
  recording.cpp
  recording_source.cpp
  redwood_catalog.cpp
  replica_catalog.cpp
  three_d_match_catalog.cpp
  tum_catalog.cpp
  unit_check.cpp
  up_evidence.cpp
)
target_link_libraries(fluxarium_mapping_input
  PUBLIC fluxarium_io fluxarium_mapping_map fluxarium_scene
  PRIVATE fmt::fmt nlohmann_json::nlohmann_json Threads::Threads
)
