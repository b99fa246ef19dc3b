# OPM's own CMake package asks for Boost.Test, so the library is found directly.
find_library(OPM_COMMON_LIBRARY opmcommon REQUIRED)
find_path(OPM_COMMON_INCLUDE_DIR opm/input/eclipse/Parser/Parser.hpp REQUIRED)

add_library(fluxarium_reservoir_deck STATIC deck_reader.h)
set_target_properties(fluxarium_reservoir_deck PROPERTIES LINKER_LANGUAGE CXX)
target_include_directories(fluxarium_reservoir_deck SYSTEM PRIVATE ${OPM_COMMON_INCLUDE_DIR})
target_link_libraries(fluxarium_reservoir_deck PUBLIC fluxarium_scene PRIVATE ${OPM_COMMON_LIBRARY})
