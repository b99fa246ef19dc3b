find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)

fluxarium_add_test(api_tests SOURCES api_test.cpp LIBRARIES Fluxarium::fluxarium)

add_test(NAME Installed COMMAND Python3::Interpreter -B -m unittest installed_test
         WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_property(TEST Installed PROPERTY ENVIRONMENT FLUXARIUM_BUILD=${PROJECT_BINARY_DIR})
