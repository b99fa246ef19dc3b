target_sources(fluxarium_gui PRIVATE
  axis.cpp chart_legend.cpp chart_painter.cpp chart_row.cpp chart_row_input.cpp chart_style.cpp chores.cpp
  curve_chooser.cpp line_tool.cpp measurement_dialog.cpp measurements.cpp
  monitor_feed.cpp monitor_plot.cpp polar_painter.cpp probe_plot_monitors.cpp plot.cpp plot_bar.cpp plot_commands.cpp
  plot_export.cpp plot_files.cpp probe_plot.cpp probe_plot_curves.cpp profile_plot.cpp pyramid.cpp read_out.cpp run_history.cpp
  sample_store.cpp spectrum.cpp sweep_plot.cpp sweep_window.cpp time_window.cpp value_axis.cpp zoom.cpp)
