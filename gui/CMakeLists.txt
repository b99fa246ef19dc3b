find_package(Qt6 6.4 REQUIRED COMPONENTS Charts OpenGLWidgets Svg Widgets)

add_library(fluxarium_gui STATIC
  application.cpp
  command_bar.cpp
  dialogs.cpp
  display_panel.cpp
  flat_style.cpp
  flight.cpp
  form_fields.cpp
  help_dialogs.cpp
  keyboard_reach.cpp
  launch.cpp
  launch_orders.cpp
  main_window.cpp
  notices.cpp
  panel_layout.cpp
  panels.cpp
  repaint_gate.cpp
  run_commands.cpp
  run_notes.cpp
  session.cpp
  session_events.cpp
  session_files.cpp
  session_motion.cpp
  shortcut_sheet.cpp
  status_bar.cpp
  theme.cpp
  tool_bar.cpp
  view_commands.cpp
  viewport.cpp
  viewport_input.cpp
  window_notices.cpp)
foreach(part bench controls editing files pictures plots start timeline)
  add_subdirectory(${part})
endforeach()
set_target_properties(fluxarium_gui PROPERTIES AUTOMOC ON)
set_source_files_properties(application.cpp PROPERTIES COMPILE_DEFINITIONS FLUXARIUM_VERSION="${PROJECT_VERSION}")
target_link_libraries(fluxarium_gui
  PUBLIC fluxarium_compute fluxarium_render Qt6::OpenGLWidgets Qt6::Widgets
  PRIVATE fluxarium_resources fmt::fmt Qt6::Charts Qt6::Svg)

if(FLUXARIUM_SANITIZE_WINDOW)
  target_compile_options(fluxarium_gui PRIVATE -fsanitize=address -O0 -g1)
  target_link_options(fluxarium_gui PUBLIC -fsanitize=address)
endif()

# Reading these would take a third of each file's time.
target_precompile_headers(fluxarium_gui PRIVATE
  <QAction> <QApplication> <QBoxLayout> <QComboBox> <QLabel> <QMenu> <QMouseEvent> <QOpenGLWidget> <QPainter> <QTimer>
  <condition_variable> <filesystem> <glm/mat4x4.hpp> <thread>)
