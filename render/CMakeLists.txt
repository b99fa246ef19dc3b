find_package(Qt6 6.4 REQUIRED COMPONENTS Gui)

add_library(fluxarium_render INTERFACE)
target_link_libraries(fluxarium_render INTERFACE fluxarium_run fluxarium_device Qt6::Gui)
