target_sources(fluxarium_gui PRIVATE driving.cpp responsiveness.cpp watching.cpp)
