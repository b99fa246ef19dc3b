# What a newcomer meets first, the scripts and `fluxarium doctor`, on made-up machines.
find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)

add_library(fake_driver MODULE fake_driver.cpp)
set_target_properties(fake_driver PROPERTIES OUTPUT_NAME cuda SUFFIX .so.1)

foreach(name doctor find_nvcc lint run)
  add_test(
    NAME Setup.${name}
    COMMAND Python3::Interpreter -B -m unittest ${name}_test
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
endforeach()
set_property(TEST Setup.doctor PROPERTY ENVIRONMENT
  FLUXARIUM_PROGRAM=$<TARGET_FILE:fluxarium> FAKE_DRIVER_FOLDER=$<TARGET_FILE_DIR:fake_driver>)
