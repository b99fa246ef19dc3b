find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)

add_test(NAME Manual COMMAND Python3::Interpreter -B -m unittest manual_test
         WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_property(TEST Manual PROPERTY ENVIRONMENT FLUXARIUM_PROGRAM=$<TARGET_FILE:fluxarium>)
