target_sources(fluxarium_gui PRIVATE
  history_budget.cpp timeline.cpp track.cpp)
