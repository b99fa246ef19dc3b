target_sources(fluxarium_gui PRIVATE
  card.cpp
  card_grid.cpp
  gallery.cpp
  offers.cpp
  start_commands.cpp)
