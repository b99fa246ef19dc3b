add_library(fluxarium_reservoir_fluid STATIC
  capillary_balance.cpp curve.cpp equilibrate.cpp fluid_column.cpp fluid_store.cpp packed_fluid.cpp)
target_link_libraries(fluxarium_reservoir_fluid PUBLIC fluxarium_device glm::glm)
