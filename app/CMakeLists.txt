find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Qt6 6.4 REQUIRED COMPONENTS Gui)

add_executable(fluxarium
  bench_command.cpp common.cpp doctor_command.cpp export_series.cpp main.cpp options.cpp progress_bar.cpp
  run_command.cpp run_driver.cpp run_outputs.cpp run_plan.cpp run_record.cpp
  scenes_command.cpp sweep_case.cpp sweep_command.cpp validate_command.cpp window_bench.cpp window_command.cpp)
target_compile_definitions(fluxarium PRIVATE FLUXARIUM_VERSION="${PROJECT_VERSION}")
target_link_libraries(fluxarium PRIVATE
  fluxarium_gui fluxarium_render fluxarium_compute Qt6::Gui CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)
