# Writes OUTPUT, a source file that defines resources() over the bytes of FILES.
set(rows "")
foreach(path IN LISTS FILES)
  file(SIZE ${path} size)
  file(READ ${path} hex HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  string(APPEND rows "      {\"${path}\", {\"${escaped}\", ${size}}},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"resources/resources.h\"

std::span<const fluxarium::Resource> fluxarium::resources() {
  static constexpr Resource kTable[] = {
${rows}  };
  return kTable;
}
")
