cmake_minimum_required(VERSION 3.25)
project(Fluxarium VERSION 0.1.0 LANGUAGES CXX)

option(FLUXARIUM_TESTS "Build the tests" ON)
option(FLUXARIUM_WERROR "Treat compiler warnings as errors" OFF)
set(FLUXARIUM_SANITIZE "" CACHE STRING "Value for -fsanitize=, such as thread or address,undefined")

include(cmake/compiler.cmake)
include(cmake/cuda.cmake)
include(cmake/precompile.cmake)

add_subdirectory(resources)
add_subdirectory(compute)
add_subdirectory(render)
add_subdirectory(gui)
add_subdirectory(app)
add_subdirectory(examples)
fluxarium_add_precompiled(fluxarium_headers)
fluxarium_use_precompiled(fluxarium_headers compute render app)

if(FLUXARIUM_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
