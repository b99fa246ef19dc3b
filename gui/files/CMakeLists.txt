target_sources(fluxarium_gui PRIVATE
  autosave.cpp autosave_record.cpp file_commands.cpp file_watch.cpp input.cpp load_progress.cpp opening_window.cpp
  recovery.cpp run_writer.cpp scan_commands.cpp scene_files.cpp scene_loader.cpp scene_origin.cpp)
