# Reading the standard library, fmt and GLM would take a third of each source's time, and GoogleTest more still.

# fluxarium_add_precompiled(NAME header...) makes a header that many targets can share.
function(fluxarium_add_precompiled name)
  file(CONFIGURE OUTPUT ${name}.cpp CONTENT "")
  add_library(${name} OBJECT ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
  target_link_libraries(${name} PRIVATE fmt::fmt)
  target_compile_options(${name} PRIVATE -fopenmp)
  target_precompile_headers(${name} PRIVATE
    <algorithm> <array> <atomic> <chrono> <cmath> <filesystem> <functional> <map> <memory> <numbers> <optional> <span>
    <stop_token> <string> <variant> <vector> <fmt/format.h> <glm/glm.hpp> ${ARGN})
endfunction()

# fluxarium_use_precompiled(NAME folder...) gives it to every target in and under the folders that has none of its own.
function(fluxarium_use_precompiled name)
  foreach(folder ${ARGN})
    get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
    foreach(target ${targets})
      get_target_property(type ${target} TYPE)
      get_target_property(own ${target} PRECOMPILE_HEADERS)
      get_target_property(reused ${target} PRECOMPILE_HEADERS_REUSE_FROM)
      if(type MATCHES "^(EXECUTABLE|STATIC_LIBRARY)$" AND NOT own AND NOT reused)
        # It only fits sources that are compiled as it was. An executable would get -fPIE.
        set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
        target_compile_options(${target} PRIVATE
          "$<$<COMPILE_LANGUAGE:CXX>:-fPIC;-fopenmp>" "$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=-fPIC>")
        # With -fopenmp, headers such as OctoMap's call its runtime.
        target_link_libraries(${target} PRIVATE fmt::fmt INTERFACE $<LINK_ONLY:OpenMP::OpenMP_CXX>)
        target_precompile_headers(${target} REUSE_FROM ${name})
      endif()
    endforeach()
    get_directory_property(below DIRECTORY ${folder} SUBDIRECTORIES)
    fluxarium_use_precompiled(${name} ${below})
  endforeach()
endfunction()
