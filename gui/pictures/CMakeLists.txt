target_sources(fluxarium_gui PRIVATE
  captures.cpp picture_commands.cpp picture_dialogs.cpp picture_options.cpp picture_preview.cpp viewpoint_dialog.cpp
  viewpoints.cpp)
