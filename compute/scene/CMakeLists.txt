find_package(tomlplusplus REQUIRED)

add_library(fluxarium_scene STATIC
  strings.cpp
  unit_table.cpp
  units_format.cpp
  units_parse.cpp
)
target_link_libraries(fluxarium_scene PUBLIC glm::glm PRIVATE fmt::fmt tomlplusplus::tomlplusplus)
