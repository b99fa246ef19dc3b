foreach(part device scene io run fdtd)
  add_subdirectory(${part})
endforeach()
