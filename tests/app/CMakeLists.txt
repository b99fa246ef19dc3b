find_package(nlohmann_json REQUIRED)
find_package(Qt6 6.4 REQUIRED COMPONENTS Gui)

fluxarium_add_test(app_tests
  SOURCES command_line_test.cpp mapping_test.cpp program.cpp reservoir_test.cpp saved_test.cpp sweep_test.cpp
    typed_input_test.cpp water_test.cpp waves_test.cpp
  LIBRARIES Qt6::Gui fmt::fmt nlohmann_json::nlohmann_json)
add_dependencies(app_tests fluxarium)
