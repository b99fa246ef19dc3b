target_sources(fluxarium_gui PRIVATE
  timeline.cpp)
