// Reads the names and shapes of variables from the DWARF that a -G compile puts in its PTX. They
// let the simulator tell one local array from the next, and say tile[3][32] for a byte offset.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "ptx/module.h"

namespace labrun::ptx {

struct Section {
  std::vector<std::uint8_t> bytes;
  std::map<std::size_t, std::string> symbols;  // Addresses among the bytes, by offset.
};

// The numbers that DWARF 2 gives to the kinds of entry.
enum class DebugTag : std::uint64_t {
  array_type = 0x01,
  class_type = 0x02,
  enumeration_type = 0x04,
  formal_parameter = 0x05,
  member = 0x0d,
  pointer_type = 0x0f,
  reference_type = 0x10,
  structure_type = 0x13,
  type_alias = 0x16,
  inheritance = 0x1c,
  subrange_type = 0x21,
  base_type = 0x24,
  const_type = 0x26,
  subprogram = 0x2e,
  variable = 0x34,
  volatile_type = 0x35,
  restrict_type = 0x37,
  name_space = 0x39,
  rvalue_reference_type = 0x42,
};

// A type, a function, a variable or the like. Entries name each other by their offsets.
struct DebugEntry {
  DebugTag tag{};
  std::uint64_t type = 0;
  std::uint32_t bytes = 0;
  DebugVariable variable;  // Has any entry's name, and an array type's dimensions.
  std::optional<std::uint32_t> member_offset;  // A static member has none.
  bool is_bit_field = false;
  std::uint64_t parent = 0;
  std::vector<std::uint64_t> children;
};

using DebugEntries = std::map<std::uint64_t, DebugEntry>;

// Both stop, keeping what they have, at anything that they do not understand.
DebugEntries read_debug_entries(const Section& abbreviations, const Section& info);
std::vector<DebugVariable> read_debug_variables(const Section& abbreviations, const Section& info);

}  // namespace labrun::ptx
