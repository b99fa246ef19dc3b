add_library(fluxarium_reservoir_view STATIC
  fields.cpp layout.cpp lines.cpp picture.cpp surface.cpp transect.cpp words.cpp)
target_link_libraries(fluxarium_reservoir_view PUBLIC fluxarium_run fluxarium_device PRIVATE fmt::fmt)

if(FLUXARIUM_HAS_CUDA)
  target_sources(fluxarium_reservoir_view PRIVATE kernels.cu)
endif()
