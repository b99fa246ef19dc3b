add_library(fluxarium_test_support STATIC files.cpp)
target_link_libraries(fluxarium_test_support PUBLIC GTest::gmock GTest::gtest)
