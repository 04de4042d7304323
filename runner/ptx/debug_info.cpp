#include "ptx/debug_info.h"

#include <algorithm>
#include <optional>

namespace labrun::ptx {
namespace {

// The numbers that DWARF 2 gives to attributes, forms and operations.
enum Attribute : std::uint64_t {
  at_location = 0x02,
  at_name = 0x03,
  at_byte_size = 0x0b,
  at_bit_size = 0x0d,
  at_upper_bound = 0x2f,
  at_count = 0x37,
  at_member_location = 0x38,
  at_type = 0x49,
};
enum Form : std::uint64_t {
  addr = 0x01,
  block2 = 0x03,
  block4 = 0x04,
  data2 = 0x05,
  data4 = 0x06,
  data8 = 0x07,
  string = 0x08,
  block = 0x09,
  block1 = 0x0a,
  data1 = 0x0b,
  flag = 0x0c,
  sdata = 0x0d,
  strp = 0x0e,
  udata = 0x0f,
  ref_addr = 0x10,
  ref4 = 0x13,
  sec_offset = 0x17,
  flag_present = 0x19,
};
constexpr std::uint8_t operation_address = 0x03;
constexpr std::uint8_t operation_plus = 0x23;
constexpr std::size_t unit_header_bytes = 11;
constexpr int max_type_depth = 32;

// Reads zeros past the end.
struct Cursor {
  const Section& section;
  std::size_t position = 0;

  bool at_end() const { return position >= section.bytes.size(); }
  std::uint8_t byte() { return at_end() ? 0 : section.bytes[position++]; }

  std::uint64_t fixed(int bytes) {
    std::uint64_t value = 0;
    for (int index = 0; index < bytes; ++index) {
      value |= std::uint64_t{byte()} << (8 * index);
    }
    return value;
  }

  std::uint64_t leb128() {
    std::uint64_t value = 0;
    for (unsigned shift = 0;; shift += 7) {
      const std::uint8_t part = byte();
      value |= std::uint64_t{part & 0x7fU} << (shift % 64);
      if (part < 0x80) {
        return value;
      }
    }
  }

  std::string text() {
    std::string result;
    while (const std::uint8_t character = byte()) {
      result += static_cast<char>(character);
    }
    return result;
  }
};

struct Abbreviation {
  DebugTag tag{};
  bool has_children = false;
  std::vector<std::pair<std::uint64_t, std::uint64_t>> attributes;  // Each with its form.
};

std::map<std::uint64_t, Abbreviation> read_abbreviations(const Section& section) {
  std::map<std::uint64_t, Abbreviation> abbreviations;
  Cursor cursor{section};
  while (const std::uint64_t code = cursor.leb128()) {
    Abbreviation& abbreviation = abbreviations[code];
    abbreviation.tag = static_cast<DebugTag>(cursor.leb128());
    abbreviation.has_children = cursor.byte() != 0;
    while (const std::uint64_t attribute = cursor.leb128()) {
      abbreviation.attributes.emplace_back(attribute, cursor.leb128());
    }
    cursor.byte();
  }
  return abbreviations;
}

// The value of a number, or the length of a block, whose bytes then follow.
std::optional<std::uint64_t> read_number(Cursor& cursor, std::uint64_t form) {
  switch (form) {
    case flag_present:
      return 1;
    case data1:
    case flag:
    case block1:
      return cursor.fixed(1);
    case data2:
    case block2:
      return cursor.fixed(2);
    case data4:
    case block4:
    case ref4:
    case strp:
    case sec_offset:
      return cursor.fixed(4);
    case data8:
    case addr:
    case ref_addr:
      return cursor.fixed(8);
    case sdata:
    case udata:
    case block:
      return cursor.leb128();
    default:
      return std::nullopt;
  }
}

// Understands "the address of a symbol", with an offset or without.
void read_location(Cursor cursor, std::size_t end, DebugVariable& variable) {
  const auto symbol = cursor.section.symbols.find(cursor.position + 1);
  if (cursor.byte() != operation_address || symbol == cursor.section.symbols.end()) {
    return;
  }
  cursor.fixed(8);
  if (cursor.position < end && cursor.byte() == operation_plus) {
    variable.offset = static_cast<std::uint32_t>(cursor.leb128());
  }
  if (cursor.position == end) {
    variable.symbol = symbol->second;
  }
}

bool read_attributes(Cursor& cursor, const Abbreviation& abbreviation, DebugEntry& entry) {
  for (const auto& [attribute, form] : abbreviation.attributes) {
    if (form == string) {
      std::string text = cursor.text();
      if (attribute == at_name) {
        entry.variable.name = std::move(text);
      }
      continue;
    }
    const std::optional<std::uint64_t> value = read_number(cursor, form);
    if (!value) {
      return false;
    }
    if (form == block || form == block1 || form == block2 || form == block4) {
      const std::size_t end = cursor.position + std::min(*value, cursor.section.bytes.size());
      if (attribute == at_location) {
        read_location(cursor, end, entry.variable);
      } else if (attribute == at_member_location && cursor.byte() == operation_plus) {
        entry.member_offset = static_cast<std::uint32_t>(cursor.leb128());
      }
      cursor.position = end;
    } else if (attribute == at_member_location) {
      entry.member_offset = static_cast<std::uint32_t>(*value);
    } else if (attribute == at_bit_size) {
      entry.is_bit_field = true;
    } else if (attribute == at_type) {
      entry.type = *value;
    } else if (attribute == at_byte_size || attribute == at_count || attribute == at_upper_bound) {
      entry.bytes = static_cast<std::uint32_t>(*value) + (attribute == at_upper_bound ? 1 : 0);
    }
  }
  return true;
}

// Follows typedefs, qualifiers and arrays down to a type that has a size.
void describe_type(const DebugEntries& entries, std::uint64_t type, DebugVariable& variable) {
  for (int depth = 0; depth < max_type_depth && entries.contains(type); ++depth) {
    const DebugEntry& entry = entries.at(type);
    if (entry.tag == DebugTag::pointer_type || entry.tag == DebugTag::reference_type ||
        entry.tag == DebugTag::rvalue_reference_type) {
      variable.element_bytes = 8;
      return;
    }
    if (entry.tag == DebugTag::array_type) {
      std::ranges::copy(entry.variable.dimensions, std::back_inserter(variable.dimensions));
    } else if (entry.bytes != 0) {
      variable.element_bytes = entry.bytes;
      return;
    }
    type = entry.type;
  }
}

}  // namespace

DebugEntries read_debug_entries(const Section& abbreviations, const Section& info) {
  const auto known = read_abbreviations(abbreviations);
  DebugEntries entries;
  std::uint64_t parent = 0;
  for (Cursor cursor{info, unit_header_bytes}; !cursor.at_end();) {
    const std::size_t offset = cursor.position;
    const std::uint64_t code = cursor.leb128();
    if (code == 0) {
      parent = parent == 0 ? 0 : entries[parent].parent;
      continue;
    }
    const auto abbreviation = known.find(code);
    DebugEntry& entry = entries[offset];
    if (abbreviation == known.end() || !read_attributes(cursor, abbreviation->second, entry)) {
      break;
    }
    entry.tag = abbreviation->second.tag;
    entry.parent = parent;
    if (parent != 0) {
      entries[parent].children.push_back(offset);
      if (entry.tag == DebugTag::subrange_type) {
        entries[parent].variable.dimensions.push_back(entry.bytes);
      }
    }
    parent = abbreviation->second.has_children ? offset : parent;
  }
  return entries;
}

std::vector<DebugVariable> read_debug_variables(const Section& abbreviations, const Section& info) {
  const DebugEntries entries = read_debug_entries(abbreviations, info);
  std::vector<DebugVariable> variables;
  for (const auto& [offset, entry] : entries) {
    if ((entry.tag == DebugTag::variable || entry.tag == DebugTag::formal_parameter) &&
        !entry.variable.symbol.empty()) {
      variables.push_back(entry.variable);
      describe_type(entries, entry.type, variables.back());
    }
  }
  return variables;
}

}  // namespace labrun::ptx
