find_package(GTest REQUIRED)
include(GoogleTest)

# Tests take longer to compile than to run. The code under test keeps its own optimisation.
add_compile_options("$<$<AND:$<COMPILE_LANGUAGE:CXX>,$<CONFIG:Release>>:-O1>")

# fluxarium_add_test(NAME SOURCES file... LIBRARIES target... [OWN_MAIN]) builds NAME and registers its cases.
function(fluxarium_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg OWN_MAIN "" "SOURCES;LIBRARIES")
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE ${arg_LIBRARIES} fluxarium_test_support)
  if(NOT arg_OWN_MAIN)
    target_link_libraries(${name} PRIVATE GTest::gtest_main)
  endif()
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
                       WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} PROPERTIES TIMEOUT 600)
endfunction()

foreach(part support compute fuzz validation render gui app api manual scripts)
  add_subdirectory(${part})
endforeach()
fluxarium_add_precompiled(fluxarium_test_headers <gmock/gmock.h> <gtest/gtest.h>)
target_link_libraries(fluxarium_test_headers PRIVATE GTest::gmock)
fluxarium_use_precompiled(fluxarium_test_headers compute validation render app api)
