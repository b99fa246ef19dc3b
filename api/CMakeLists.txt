add_library(fluxarium_api SHARED map.cpp simulation.cpp)
add_library(Fluxarium::fluxarium ALIAS fluxarium_api)
target_sources(fluxarium_api PUBLIC FILE_SET HEADERS BASE_DIRS include
               FILES include/fluxarium/device.h include/fluxarium/map.h include/fluxarium/simulation.h)
target_compile_features(fluxarium_api INTERFACE cxx_std_17)
target_link_libraries(fluxarium_api PRIVATE fluxarium_compute fluxarium_mapping_files fluxarium_mapping_search)
target_link_options(fluxarium_api PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
set_target_properties(fluxarium_api PROPERTIES
  OUTPUT_NAME fluxarium EXPORT_NAME fluxarium VERSION ${PROJECT_VERSION} SOVERSION 0
  LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
