add_library(fluxarium_reservoir_grid STATIC faces.cpp overlap.cpp peaceman.cpp)
target_link_libraries(fluxarium_reservoir_grid PUBLIC glm::glm PRIVATE fmt::fmt)
