target_sources(fluxarium_gui PRIVATE
  add_tool.cpp draft.cpp edit_history.cpp editing.cpp editor.cpp handles.cpp item_tree.cpp placing_tool.cpp
  pointing.cpp read_out.cpp scene_item.cpp scene_panel.cpp select_tool.cpp)
