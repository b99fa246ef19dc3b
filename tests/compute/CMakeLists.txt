foreach(part device scene io run fdtd sph mapping reservoir saved)
  add_subdirectory(${part})
endforeach()
