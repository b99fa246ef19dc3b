# Finds OpenMP. compute/device/cpu_executor.cpp says why libgomp is static.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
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
