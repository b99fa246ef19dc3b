find_package(Qt6 6.4 REQUIRED COMPONENTS Charts OpenGLWidgets Test)
# Qt would also define each target's own folders, and a header precompiled in one folder would not fit in another.
set_property(TARGET Qt6::Test PROPERTY INTERFACE_COMPILE_DEFINITIONS QT_TESTLIB_LIB)

add_library(fluxarium_window_test STATIC own_display.cpp window_test.cpp)
target_link_libraries(fluxarium_window_test
  PUBLIC fluxarium_gui fluxarium_counter_solver fluxarium_test_support fmt::fmt Qt6::Charts Qt6::Test)
target_precompile_headers(fluxarium_window_test PRIVATE
  <gmock/gmock.h> <gtest/gtest.h> <QApplication> <QLabel> <QOpenGLWidget> <QTest> <filesystem> <glm/mat4x4.hpp> <thread>)

# fluxarium_add_window_test(NAME file...)
function(fluxarium_add_window_test name)
  fluxarium_add_test(${name} OWN_MAIN SOURCES ${ARGN} LIBRARIES fluxarium_window_test)
  # As an executable it would get -fPIE, and the library's precompiled header would not fit. Qt adds -fPIC.
  set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
  target_precompile_headers(${name} REUSE_FROM fluxarium_window_test)
endfunction()

fluxarium_add_window_test(gui_tests
  cuda_window_test.cpp files_test.cpp maps_test.cpp numbers_test.cpp reservoir_test.cpp steering_test.cpp
  viewing_test.cpp water_test.cpp)
foreach(part editing endurance files pictures plots start timeline)
  add_subdirectory(${part})
endforeach()
