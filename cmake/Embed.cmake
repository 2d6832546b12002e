# A script for `cmake -P`. It writes the C++ file OUTPUT, which embeds the text files
# in FILES and defines assets() of report/dashboard/Assets.h to return them.

file(WRITE ${OUTPUT} "#include \"report/dashboard/Assets.h\"
using namespace std::literals;
std::span<const misfold::Asset> misfold::assets() {
  static constexpr Asset all[] = {
")
foreach(path IN LISTS FILES)
  cmake_path(GET path FILENAME name)
  file(READ ${path} text)
  file(APPEND ${OUTPUT} "{\"${name}\", R\"misfold(${text})misfold\"sv},\n")
endforeach()
file(APPEND ${OUTPUT} "};\n  return all;\n}\n")
