find_package(assimp REQUIRED)
find_package(muparser REQUIRED)
find_package(tomlplusplus REQUIRED)

add_library(fluxarium_scene STATIC
  check.cpp
  closed_mesh.cpp
  coverage.cpp
  cross_section.cpp
  document.cpp
  entry.cpp
  formula.cpp
  input_file.cpp
  mesh_file.cpp
  mesh_measures.cpp
  mesh_repair.cpp
  mesh_scale.cpp
  mesh_weld.cpp
  parameter.cpp
  ply_check.cpp
  polyline.cpp
  prism.cpp
  progress.cpp
  reader.cpp
  reference.cpp
  relocate.cpp
  shape.cpp
  shape_keys.cpp
  slider.cpp
  solid.cpp
  solid_keys.cpp
  solid_surface.cpp
  strings.cpp
  toml_reader.cpp
  toml_writer.cpp
  triangle_tree.cpp
  unit_table.cpp
  units_format.cpp
  units_parse.cpp
  unknown_keys.cpp
  value.cpp
  voxel_faces.cpp
  voxel_solid.cpp
)
target_link_libraries(fluxarium_scene
  PUBLIC glm::glm
  PRIVATE assimp::assimp fmt::fmt muparser::muparser tomlplusplus::tomlplusplus
)
