target_sources(fluxarium_gui PRIVATE
  captures.cpp picture_commands.cpp picture_dialogs.cpp)
