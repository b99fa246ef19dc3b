find_package(OpenMP REQUIRED COMPONENTS CXX)

file(READ has_cuda.h.in has_cuda)
string(CONFIGURE "${has_cuda}" has_cuda @ONLY)
file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/generated/compute/device/has_cuda.h CONTENT "${has_cuda}")

add_library(fluxarium_device INTERFACE)
target_include_directories(fluxarium_device INTERFACE ${PROJECT_BINARY_DIR}/generated)
target_link_libraries(fluxarium_device INTERFACE OpenMP::OpenMP_CXX)
