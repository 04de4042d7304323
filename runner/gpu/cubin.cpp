#include "gpu/cubin.h"

#include "model/elf_file.h"

namespace labrun::gpu {
namespace {

bool holds_variables(std::string_view section) {
  return section.starts_with(".nv.global") || section == ".nv.constant3" ||
         section == ".nv.constant.user";
}

bool is_the_compilers(std::string_view name) {
  return name.starts_with('$') || name.starts_with("__unnamed_") || name.starts_with("__cudart_") ||
         name.starts_with("__const_$") || name.starts_with("_ZN14labrun_prelude");
}

}  // namespace

std::vector<std::string> variables_in(std::string_view cubin) {
  const ElfFile file(cubin);
  std::vector<std::string> names;
  for (const ElfFile::Symbol& symbol : file.symbols()) {
    if (symbol.bytes != 0 && symbol.section != nullptr && holds_variables(symbol.section->name) &&
        !is_the_compilers(symbol.name)) {
      names.emplace_back(symbol.name);
    }
  }
  return names;
}

}  // namespace labrun::gpu
