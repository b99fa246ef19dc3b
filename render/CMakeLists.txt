find_package(Qt6 6.4 REQUIRED COMPONENTS Gui)
find_package(Threads REQUIRED)
pkg_check_modules(EPOXY REQUIRED IMPORTED_TARGET GLOBAL epoxy)

add_library(fluxarium_render STATIC
  camera.cpp canvas.cpp capture.cpp cell_colors.cpp color_range.cpp colormap.cpp diagnostics.cpp image_file.cpp oklab.cpp
  orbit_camera.cpp palette.cpp perspective.cpp renderer.cpp tracker.cpp video_writer.cpp voxel_colors.cpp
  camera_path.cpp matte.cpp picture_style.cpp
  gl/color_table.cpp gl/coverage.cpp gl/disc_painter.cpp gl/egl_context.cpp gl/field_painter.cpp gl/frame_feed.cpp
  gl/furniture.cpp gl/objects.cpp gl/overlay.cpp gl/particle_buffer.cpp gl/picture_buffer.cpp gl/qt_context.cpp
  gl/render_target.cpp gl/shared_buffer.cpp gl/texel_buffer.cpp gl/voxel_buffer.cpp
  marks/axes.cpp marks/bore_labels.cpp marks/cards.cpp marks/legend.cpp marks/outlines.cpp marks/sheet.cpp
  marks/scale_bar.cpp marks/space_marks.cpp marks/ticks.cpp
  space/cell_painter.cpp space/floor_painter.cpp space/glass_painter.cpp space/line_painter.cpp
  space/liquid_painter.cpp space/mesh_painter.cpp space/mesh_shape.cpp
  space/space_painter.cpp space/space_view.cpp space/sphere_painter.cpp space/volume_painter.cpp space/voxel_painter.cpp
  video/ffmpeg.cpp video/ffmpeg_writer.cpp video/png_sequence.cpp video/process.cpp)
target_link_libraries(fluxarium_render
  PUBLIC fluxarium_run fluxarium_device Qt6::Gui
  PRIVATE fluxarium_io fluxarium_scene fluxarium_resources fmt::fmt PkgConfig::EPOXY Threads::Threads)

if(FLUXARIUM_HAS_CUDA)
  fluxarium_add_cuda_callers(fluxarium_render gl/cuda_buffer.cpp)
else()
  target_sources(fluxarium_render PRIVATE gl/no_cuda_buffer.cpp)
endif()
