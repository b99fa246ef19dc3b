target_sources(fluxarium_gui PRIVATE
  file_commands.cpp scene_files.cpp scene_loader.cpp scene_origin.cpp)
