target_sources(fluxarium_gui PRIVATE
  editing.cpp item_list.cpp placing_tool.cpp scene_panel.cpp)
