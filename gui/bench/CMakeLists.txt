target_sources(fluxarium_gui PRIVATE responsiveness.cpp)
