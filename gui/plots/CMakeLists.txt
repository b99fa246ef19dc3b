target_sources(fluxarium_gui PRIVATE
  curve_chart.cpp curve_chooser.cpp plot_commands.cpp probe_plot.cpp series_history.cpp value_axis.cpp)
