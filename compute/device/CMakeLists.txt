file(READ has_cuda.h.in has_cuda)
string(CONFIGURE "${has_cuda}" has_cuda @ONLY)
file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/generated/compute/device/has_cuda.h CONTENT "${has_cuda}")

add_library(fluxarium_device STATIC
  backend_choice.cpp bin_sort.cpp cpu_executor.cpp cuda_diagnosis.cpp cuda_probe.cpp executor.cpp host_memory.cpp
  reachable_memory.cpp self_test.cpp)
target_include_directories(fluxarium_device PUBLIC ${PROJECT_BINARY_DIR}/generated)
target_link_libraries(fluxarium_device PUBLIC OpenMP::OpenMP_CXX PRIVATE fmt::fmt ${CMAKE_DL_LIBS})

if(FLUXARIUM_HAS_CUDA)
  target_sources(fluxarium_device PRIVATE bin_sort.cu fill.cu self_test.cu)
  fluxarium_add_cuda_callers(fluxarium_device cuda_check.cpp cuda_executor.cpp)
else()
  target_sources(fluxarium_device PRIVATE no_cuda.cpp)
endif()
