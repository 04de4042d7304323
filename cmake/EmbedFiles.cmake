# Writes the files under ROOT to OUTPUT as C++ source. Run as a script by labrun_embed.
file(GLOB_RECURSE paths RELATIVE ${ROOT} ${ROOT}/*)
set(rows "")
foreach(path IN LISTS paths)
  file(READ ${ROOT}/${path} bytes HEX)
  file(SIZE ${ROOT}/${path} size)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(APPEND rows "    {\"${path}\", {\"${bytes}\", ${size}}},\n")
endforeach()
file(WRITE ${OUTPUT} "#include <span>
#include \"support/embedded_file.h\"
namespace labrun {
std::span<const EmbeddedFile> ${NAME}_files() {
  static constexpr EmbeddedFile files[] = {
${rows}  };
  return files;
}
}
")
