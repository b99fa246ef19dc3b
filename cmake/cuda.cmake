# Decides whether the build has CUDA, says so, and sets FLUXARIUM_HAS_CUDA.
set(FLUXARIUM_CUDA AUTO CACHE STRING "Build the CUDA back end: AUTO, ON or OFF")
set_property(CACHE FLUXARIUM_CUDA PROPERTY STRINGS AUTO ON OFF)
set(FLUXARIUM_HAS_CUDA OFF)

if(NOT FLUXARIUM_CUDA)
  message(STATUS "Building for the CPU only, since FLUXARIUM_CUDA is ${FLUXARIUM_CUDA}.")
  return()
endif()

# A compiler that was named, or chosen by an earlier run, stays.
set(named_nvcc "")
if(CMAKE_CUDA_COMPILER)
  set(named_nvcc ${CMAKE_CUDA_COMPILER})
endif()
execute_process(
  COMMAND ${PROJECT_SOURCE_DIR}/scripts/find-nvcc ${named_nvcc}
  RESULT_VARIABLE find_status
  OUTPUT_VARIABLE choice
  ERROR_VARIABLE advice
  ERROR_STRIP_TRAILING_WHITESPACE)
if(advice)
  message(NOTICE "${advice}")
endif()
if(NOT find_status EQUAL 0)
  if(FLUXARIUM_CUDA STREQUAL "AUTO" AND find_status MATCHES "^[34]$")
    return()
  endif()
  message(FATAL_ERROR "FLUXARIUM_CUDA is ${FLUXARIUM_CUDA}, but there is no CUDA compiler to use "
                      "(scripts/find-nvcc: ${find_status}). -DFLUXARIUM_CUDA=OFF builds for the CPU only.")
endif()

string(REGEX MATCH "^([^\n]+)\n([^\n]+)" choice "${choice}")
set(CMAKE_CUDA_COMPILER "${CMAKE_MATCH_1}" CACHE FILEPATH "CUDA compiler")
set(CMAKE_CUDA_ARCHITECTURES "${CMAKE_MATCH_2}" CACHE STRING "CUDA architectures")
# Host code in .cu files must match the rest, whatever compiler came with the toolkit.
if(NOT CMAKE_CUDA_HOST_COMPILER)
  set(CMAKE_CUDA_HOST_COMPILER ${CMAKE_CXX_COMPILER})
endif()
set(CMAKE_CUDA_RUNTIME_LIBRARY Static)
set(CMAKE_CUDA_FLAGS_INIT -Wno-deprecated-gpu-targets)
enable_language(CUDA)
find_package(CUDAToolkit 12 REQUIRED)
set(FLUXARIUM_HAS_CUDA ON)
message(NOTICE "Building with CUDA ${CMAKE_CUDA_COMPILER_VERSION} (${CMAKE_CUDA_COMPILER}) "
               "for ${CMAKE_CUDA_ARCHITECTURES}.")

# Multiply-adds are fused only where the source asks, so that tuned and plain kernels round alike.
set(fluxarium_cuda_flags --expt-relaxed-constexpr -fmad=false -ftz=true -lineinfo)
if(FLUXARIUM_WERROR)
  list(APPEND fluxarium_cuda_flags --Werror=all-warnings)
endif()
# Given no -isystem at all, nvcc warns of what is in the system's own headers.
list(TRANSFORM CUDAToolkit_INCLUDE_DIRS PREPEND -isystem= OUTPUT_VARIABLE system_includes)
list(APPEND fluxarium_cuda_flags ${system_includes})
add_compile_options("$<$<COMPILE_LANGUAGE:CUDA>:${fluxarium_cuda_flags}>")

# fluxarium_add_cuda_callers(TARGET file...) adds C++ sources that call the runtime. Only they get its headers, so that
# ccache has the same commands for all the rest in a build with no CUDA.
function(fluxarium_add_cuda_callers target)
  list(TRANSFORM CUDAToolkit_INCLUDE_DIRS PREPEND -isystem OUTPUT_VARIABLE includes)
  target_sources(${target} PRIVATE ${ARGN})
  set_source_files_properties(${ARGN} PROPERTIES COMPILE_OPTIONS "${includes}")
  target_link_libraries(${target} INTERFACE $<LINK_ONLY:CUDA::cudart_static>)
endfunction()
