find_package(PNG REQUIRED)
find_package(Threads REQUIRED)

add_library(fluxarium_run STATIC
  arranging.cpp arranging_drafter.cpp arranging_drawing.cpp arranging_figures.cpp arranging_hits.cpp common_keys.cpp
  course_log.cpp frame_channel.cpp frame_server.cpp freezer.cpp history.cpp interrupt_watch.cpp interrupter.cpp
  item_edits.cpp mailbox.cpp picture_scene.cpp picture_settings.cpp results.cpp runner.cpp scene.cpp scene_changes.cpp
  start.cpp timing.cpp worker.cpp worker_course.cpp worker_seek.cpp worker_start.cpp)
target_link_libraries(fluxarium_run
  PUBLIC fluxarium_device fluxarium_scene fluxarium_io Threads::Threads PRIVATE fmt::fmt PNG::PNG)
set_source_files_properties(picture_scene.cpp PROPERTIES COMPILE_DEFINITIONS FLUXARIUM_VERSION="${PROJECT_VERSION}")
