fluxarium_add_test(render_test
  SOURCES camera_test.cpp capture_test.cpp cells_test.cpp color_test.cpp interop_test.cpp orbit_camera_test.cpp
          particle_frames.cpp particles_test.cpp renderer_test.cpp sensor_test.cpp support.cpp video_test.cpp
          voxels_test.cpp
  LIBRARIES fluxarium_render fluxarium_resources fmt::fmt PkgConfig::EPOXY)
fluxarium_add_test(picture_test
  SOURCES particle_frames.cpp picture_scene_test.cpp picture_test.cpp support.cpp
  LIBRARIES fluxarium_render fluxarium_compute fmt::fmt PkgConfig::EPOXY)
