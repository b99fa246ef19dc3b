pkg_check_modules(crypto REQUIRED IMPORTED_TARGET GLOBAL libcrypto)

target_sources(fluxarium_compute PRIVATE
  assignments.cpp input_finder.cpp inputs.cpp saved_run.cpp seal.cpp series_table.cpp sha256.cpp stored_course.cpp
  value_text.cpp)
target_link_libraries(fluxarium_compute PRIVATE fmt::fmt PkgConfig::crypto)
