fluxarium_add_test(scene_tests
  SOURCES document_test.cpp reader_test.cpp shape_test.cpp toml_writer_test.cpp units_test.cpp
  LIBRARIES fluxarium_scene
)
