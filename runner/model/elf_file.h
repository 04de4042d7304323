// Reads the sections and symbols of a cubin, which is an ELF file.
#pragma once

#include <elf.h>

#include <cstring>
#include <string_view>
#include <vector>

namespace labrun {

// It points into the bytes that it was given. Whatever lies outside them throws Error.
class ElfFile {
 public:
  struct Section {
    std::string_view name;
    std::string_view bytes;
  };

  struct Symbol {
    std::string_view name;
    std::size_t bytes = 0;
    std::size_t offset = 0;
    const Section* section = nullptr;  // Null if it lies in none.
  };

  explicit ElfFile(std::string_view file);
  ElfFile(const ElfFile&) = delete;
  ElfFile& operator=(const ElfFile&) = delete;

  const std::vector<Symbol>& symbols() const { return symbols_; }

  // Empty if there is no such section.
  std::string_view section(std::string_view name) const;

  static std::string_view bytes_at(std::string_view bytes, std::size_t offset, std::size_t count);

  template <class Record>
  static Record record_at(std::string_view bytes, std::size_t offset) {
    Record record;
    std::memcpy(&record, bytes_at(bytes, offset, sizeof record).data(), sizeof record);
    return record;
  }

 private:
  std::vector<Section> sections_;
  std::vector<Symbol> symbols_;
};

}  // namespace labrun
