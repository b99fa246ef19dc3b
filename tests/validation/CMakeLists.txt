find_package(nlohmann_json REQUIRED)

fluxarium_add_test(validation_tests
  SOURCES validation_test.cpp timing_test.cpp water_rules_test.cpp commands_test.cpp mapping_test.cpp
          reservoir_test.cpp ../app/program.cpp
  LIBRARIES fluxarium_compute fluxarium_fdtd fluxarium_sph fluxarium_mapping_validation fluxarium_reservoir_validation
            fluxarium_counter_solver fmt::fmt nlohmann_json::nlohmann_json)
add_dependencies(validation_tests fluxarium)
