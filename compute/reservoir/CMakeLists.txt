# GLM marks its defaulted constructors as device functions, which nvcc calls needless.
add_compile_options("$<$<COMPILE_LANGUAGE:CUDA>:--diag-suppress=20012>")

# A library for each folder. case/ has only headers.
foreach(part grid fluid deck linear flow results view examples solver validation)
  add_subdirectory(${part})
endforeach()
