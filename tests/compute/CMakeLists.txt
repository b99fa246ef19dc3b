foreach(part device scene io run fdtd sph mapping reservoir)
  add_subdirectory(${part})
endforeach()
