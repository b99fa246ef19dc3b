find_package(JPEG REQUIRED)
find_package(PNG REQUIRED)
# FindHDF5 would need a C compiler.
pkg_check_modules(hdf5 REQUIRED IMPORTED_TARGET GLOBAL hdf5)

add_library(fluxarium_io STATIC
  atomic_file.cpp
  csv_text.cpp
  grid_file.cpp
  hdf5_file.cpp
  hdf5_reader.cpp
  image_file.cpp
  png_stream.cpp
  point_file.cpp
  series_file.cpp
  table_file.cpp
  text_fields.cpp
  vtk_file.cpp
)
target_link_libraries(fluxarium_io PUBLIC glm::glm PRIVATE fluxarium_scene fmt::fmt JPEG::JPEG PkgConfig::hdf5 PNG::PNG)
