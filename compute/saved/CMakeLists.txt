target_sources(fluxarium_compute PRIVATE series_table.cpp)
target_link_libraries(fluxarium_compute PRIVATE fmt::fmt)
