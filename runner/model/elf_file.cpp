#include "model/elf_file.h"

#include <algorithm>

#include "support/error.h"

namespace labrun {
namespace {

std::string_view name_in(std::string_view strings, std::size_t offset) {
  const std::string_view rest = ElfFile::bytes_at(strings, offset, strings.size() - offset);
  return rest.substr(0, rest.find('\0'));
}

}  // namespace

std::string_view ElfFile::bytes_at(std::string_view bytes, std::size_t offset, std::size_t count) {
  if (offset > bytes.size() || count > bytes.size() - offset) {
    throw Error("the compiler made a cubin that labrun cannot read");
  }
  return bytes.substr(offset, count);
}

ElfFile::ElfFile(std::string_view file) {
  const auto header = record_at<Elf64_Ehdr>(file, 0);
  const auto section_header = [&](std::size_t index) {
    return record_at<Elf64_Shdr>(file, header.e_shoff + index * sizeof(Elf64_Shdr));
  };
  // Sections of memory that starts empty have a size, and no bytes in the file.
  const auto contents = [&](const Elf64_Shdr& section) {
    return file.substr(std::min(section.sh_offset, file.size()), section.sh_size);
  };
  for (std::size_t index = 0; index < header.e_shnum; ++index) {
    const Elf64_Shdr section = section_header(index);
    sections_.push_back(
        {name_in(contents(section_header(header.e_shstrndx)), section.sh_name), contents(section)});
  }
  for (std::size_t index = 0; index < header.e_shnum; ++index) {
    const Elf64_Shdr table = section_header(index);
    for (std::size_t at = 0; table.sh_type == SHT_SYMTAB && at < table.sh_size;
         at += sizeof(Elf64_Sym)) {
      const auto symbol = record_at<Elf64_Sym>(contents(table), at);
      symbols_.push_back(
          {name_in(contents(section_header(table.sh_link)), symbol.st_name), symbol.st_size,
           symbol.st_value,
           symbol.st_shndx < sections_.size() ? &sections_[symbol.st_shndx] : nullptr});
    }
  }
}

std::string_view ElfFile::section(std::string_view name) const {
  const auto found = std::ranges::find(sections_, name, &Section::name);
  return found == sections_.end() ? std::string_view() : found->bytes;
}

}  // namespace labrun
