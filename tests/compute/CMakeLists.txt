foreach(part device scene io run fdtd sph mapping reservoir saved scan sweep)
  add_subdirectory(${part})
endforeach()
