find_package(Qt6 6.4 REQUIRED COMPONENTS Charts OpenGLWidgets Svg Widgets)

add_library(fluxarium_gui STATIC
  application.cpp
  captures.cpp
  command_bar.cpp
  curve_chart.cpp
  curve_chooser.cpp
  dialogs.cpp
  display_panel.cpp
  flat_style.cpp
  flight.cpp
  gallery.cpp
  help_dialogs.cpp
  item_list.cpp
  launch.cpp
  main_window.cpp
  notices.cpp
  number_control.cpp
  number_spec.cpp
  panel_layout.cpp
  parameter_control.cpp
  parameter_form.cpp
  placing_tool.cpp
  probe_plot.cpp
  run_notes.cpp
  scene_files.cpp
  scene_loader.cpp
  scene_origin.cpp
  scene_panel.cpp
  series_history.cpp
  series_table.cpp
  session.cpp
  status_bar.cpp
  theme.cpp
  value_axis.cpp
  viewport.cpp)
set_target_properties(fluxarium_gui PROPERTIES AUTOMOC ON)
set_source_files_properties(application.cpp PROPERTIES COMPILE_DEFINITIONS FLUXARIUM_VERSION="${PROJECT_VERSION}")
target_link_libraries(fluxarium_gui
  PUBLIC fluxarium_compute fluxarium_render Qt6::OpenGLWidgets Qt6::Widgets
  PRIVATE fluxarium_resources fmt::fmt Qt6::Charts Qt6::Svg)
