find_package(Threads REQUIRED)

add_library(fluxarium_run STATIC
  arranging.cpp arranging_drafter.cpp arranging_drawing.cpp arranging_figures.cpp arranging_hits.cpp item_edits.cpp
  common_keys.cpp frame_channel.cpp frame_server.cpp interrupt_watch.cpp interrupter.cpp mailbox.cpp
  runner.cpp scene.cpp start.cpp timing.cpp worker.cpp)
target_link_libraries(fluxarium_run PUBLIC fluxarium_device fluxarium_scene fluxarium_io Threads::Threads PRIVATE fmt::fmt)
target_sources(fluxarium_run PRIVATE course_log.cpp freezer.cpp history.cpp scene_changes.cpp worker_course.cpp worker_seek.cpp worker_start.cpp)

find_package(PNG REQUIRED)
target_sources(fluxarium_run PRIVATE picture_scene.cpp picture_settings.cpp)
target_link_libraries(fluxarium_run PRIVATE PNG::PNG)
set_source_files_properties(picture_scene.cpp PROPERTIES COMPILE_DEFINITIONS FLUXARIUM_VERSION="${PROJECT_VERSION}")
