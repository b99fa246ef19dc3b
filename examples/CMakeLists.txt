# A project of its own, which builds against an installed Fluxarium.
cmake_minimum_required(VERSION 3.25)
project(FluxariumExamples LANGUAGES CXX)

if(NOT TARGET Fluxarium::fluxarium)
  find_package(Fluxarium 0.1 REQUIRED)
endif()

foreach(name query_map steer_wave)
  add_executable(${name} ${name}.cpp)
  target_link_libraries(${name} PRIVATE Fluxarium::fluxarium)
endforeach()
