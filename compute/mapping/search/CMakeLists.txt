add_library(fluxarium_mapping_search STATIC search.cpp)
target_link_libraries(fluxarium_mapping_search PUBLIC fluxarium_mapping_map PRIVATE fmt::fmt)
set_source_files_properties(search.cpp
  PROPERTIES SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS -fno-math-errno)

if(FLUXARIUM_HAS_CUDA)
  target_sources(fluxarium_mapping_search PRIVATE kernels.cu)
endif()
