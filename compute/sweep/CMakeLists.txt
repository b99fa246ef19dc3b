find_package(nlohmann_json REQUIRED)

add_library(fluxarium_sweep STATIC case_record.cpp file_lock.cpp grid.cpp rank.cpp sweep_folder.cpp sweep_table.cpp)
target_link_libraries(fluxarium_sweep PRIVATE fluxarium_io fluxarium_scene fmt::fmt nlohmann_json::nlohmann_json)
