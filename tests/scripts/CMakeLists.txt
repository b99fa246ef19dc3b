find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)

foreach(name find_nvcc lint run)
  add_test(
    NAME Scripts.${name}
    COMMAND Python3::Interpreter -B -m unittest ${name}_test
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
endforeach()
