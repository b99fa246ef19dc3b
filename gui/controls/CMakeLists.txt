target_sources(fluxarium_gui PRIVATE
  number_control.cpp number_spec.cpp parameter_control.cpp parameter_form.cpp)
