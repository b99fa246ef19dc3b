find_package(Threads REQUIRED)

add_library(fluxarium_mapping_map STATIC
  block_pool.cpp checks.cpp chunk_store.cpp cpu_rays.cpp frame_marker.cpp lift.cpp map_settings.cpp mirror.cpp
  pose.cpp snapshot.cpp voxel_map.cpp)
target_link_libraries(fluxarium_mapping_map PUBLIC fluxarium_device PRIVATE fmt::fmt Threads::Threads)
# Lets floor() be one instruction. Its wide vectors pass only between functions that are inlined.
set_source_files_properties(cpu_rays.cpp
  PROPERTIES SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS "-fno-math-errno;-fno-trapping-math;-Wno-psabi")

if(FLUXARIUM_HAS_CUDA)
  target_sources(fluxarium_mapping_map PRIVATE cuda_rays.cu kernels.cu)
endif()
