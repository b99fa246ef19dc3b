file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
     colormaps/* icons/* scans/* scenes/* shaders/* thumbnails/* validation/*)
add_custom_command(
  OUTPUT table.cpp
  COMMAND ${CMAKE_COMMAND} "-DFILES=${files}" -DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}/table.cpp
          -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  DEPENDS ${files} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  VERBATIM)
add_library(fluxarium_resources STATIC resources.cpp ${CMAKE_CURRENT_BINARY_DIR}/table.cpp)
target_compile_options(fluxarium_resources PRIVATE -Wno-overlength-strings)
