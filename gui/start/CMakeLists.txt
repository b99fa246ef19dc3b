target_sources(fluxarium_gui PRIVATE
  gallery.cpp)
