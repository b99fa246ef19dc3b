if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")  # cpu_executor.cpp says why libgomp is static.
  execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=libgomp.a OUTPUT_VARIABLE static_gomp
                  OUTPUT_STRIP_TRAILING_WHITESPACE)
  if(EXISTS "${static_gomp}")
    set(OpenMP_gomp_LIBRARY ${static_gomp})
  endif()
endif()
find_package(OpenMP REQUIRED COMPONENTS CXX)
if(OpenMP_gomp_LIBRARY MATCHES "\\.a$")  # That one cannot go into a shared library.
  set_property(TARGET OpenMP::OpenMP_CXX PROPERTY INTERFACE_LINK_LIBRARIES
    "$<IF:$<STREQUAL:$<TARGET_PROPERTY:TYPE>,SHARED_LIBRARY>,gomp,${OpenMP_gomp_LIBRARY}>")
endif()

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
