#include "project/solve_parameters.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "course/members.h"
#include "ptx/parser.h"
#include "support/demangling.h"
#include "support/error.h"

namespace labrun {
namespace {

using ptx::DebugEntry;
using ptx::DebugTag;

constexpr std::size_t most_members = 256;

std::optional<ElementType> number_type_of(const DebugEntry& type) {
  using enum ElementType;
  const std::string& name = type.variable.name;
  if (type.tag != DebugTag::base_type && type.tag != DebugTag::enumeration_type) {
    return name == "__half" || name == "__nv_bfloat16" ? element_type_named(name) : std::nullopt;
  }
  if (name == "float" || name == "double") {
    return element_type_named(name);
  }
  static const std::map<std::uint32_t, std::pair<ElementType, ElementType>> integers{
      {1, {int8, uint8}}, {4, {int32, uint32}}, {8, {int64, uint64}}};
  if (!integers.contains(type.bytes) || name == "long double") {
    return std::nullopt;
  }
  const bool is_unsigned = name == "bool" || name.find("unsigned") != std::string::npos;
  return is_unsigned ? integers.at(type.bytes).second : integers.at(type.bytes).first;
}

class ParameterReader {
 public:
  ParameterReader(const ptx::DebugEntries& entries, std::string file, const std::string& solve)
      : entries_(entries), file_(std::move(file)), symbol_(demangled(solve)) {}

  void add_parameter(const DebugEntry& parameter, std::vector<Argument>& arguments) const {
    const std::string& name = parameter.variable.name;
    if (name.empty()) {
      throw Error("{}: give each parameter of solve a name.", file_);
    }
    const Type type = resolved(parameter.type);
    std::vector<Argument> values;
    add_values(name, parameter.type, 0, true, values);
    for (Argument& value : values) {
      if (value.name != name) {
        value.passed_in = {name, spelling_of(type, name), type.entry->bytes};
      }
      arguments.push_back(std::move(value));
    }
  }

 private:
  struct Type {
    const DebugEntry* entry = nullptr;  // Past typedefs and qualifiers.
    const DebugEntry* named = nullptr;  // The first on the way there that has a name.
    bool is_const = false;
  };

  [[noreturn]] void refuse(const std::string& name) const {
    throw Error(
        "{}: labrun cannot pass `{}` to solve. It passes numbers (float, double, __half, "
        "__nv_bfloat16, bool, enums, and integers of 8, 32 or 64 bits), vectors and structs of up "
        "to {} numbers, and pointers to any of those. A struct that is passed by value may hold "
        "pointers too.",
        file_, name, most_members);
  }

  Type resolved(std::uint64_t offset) const {
    static const DebugEntry nothing;
    Type type;
    do {
      type.entry = entries_.contains(offset) ? &entries_.at(offset) : &nothing;
      type.is_const |= type.entry->tag == DebugTag::const_type;
      type.named =
          type.named != nullptr || type.entry->variable.name.empty() ? type.named : type.entry;
      offset = type.entry->type;
    } while (type.entry->tag == DebugTag::type_alias || type.entry->tag == DebugTag::const_type ||
             type.entry->tag == DebugTag::volatile_type ||
             type.entry->tag == DebugTag::restrict_type);
    return type;
  }

  std::string spelling_of(const Type& type, const std::string& parameter) const {
    for (const DebugEntry* const entry : {type.entry, type.named}) {
      const std::string name = entry == nullptr ? "" : entry->variable.name;
      std::string plain = name.starts_with("_Z") ? demangled(name) : name;
      if (plain.empty() || plain.find_first_of(",*\"{(") != std::string::npos) {
        continue;
      }
      // The entries leave out a struct's namespace, but the symbol of `solve` has it.
      for (const char* const after : {" ", "*", ",", ")"}) {
        if (const std::size_t at = symbol_.find("::" + plain + after); at != std::string::npos) {
          const std::size_t first = symbol_.find_last_of(" (", at) + 1;
          return symbol_.substr(first, at + 2 - first) + plain;
        }
      }
      return plain;
    }
    throw Error("{}: give the type of `{}` a plain name, with `using`.", file_, parameter);
  }

  // A number or a pointer is one value, and a struct or an array has those of its members.
  void add_values(const std::string& name, std::uint64_t type_offset, std::size_t offset,
                  bool may_point, std::vector<Argument>& values) const {
    const Type type = resolved(type_offset);
    const DebugEntry& entry = *type.entry;
    const std::size_t before = values.size();
    if (const std::optional<ElementType> number = number_type_of(entry)) {
      values.push_back({.name = name, .type = *number, .offset = offset});
      if (entry.tag == DebugTag::enumeration_type || entry.variable.name == "bool") {
        values.back().declared = entry.variable.name == "bool" ? "bool" : spelling_of(type, name);
      }
    } else if (entry.tag == DebugTag::pointer_type && may_point) {
      values.push_back(buffer_of(name, entry.type));
      values.back().offset = offset;
    } else if (entry.tag == DebugTag::array_type) {
      const std::size_t step = bytes_of(entry.type);
      for (std::size_t index = 0; step != 0 && index < bytes_of(type_offset) / step; ++index) {
        add_values(fmt::format("{}.{}", name, index), entry.type, offset + index * step, may_point,
                   values);
      }
    } else if (entry.tag == DebugTag::structure_type || entry.tag == DebugTag::class_type) {
      for (const std::uint64_t child : entry.children) {
        const DebugEntry& member = entries_.at(child);
        const std::string whole =
            member.variable.name.empty() ? name : name + "." + member.variable.name;
        if (member.is_bit_field) {
          refuse(whole);
        }
        if (member.member_offset) {
          add_values(whole, member.type, offset + *member.member_offset, may_point, values);
        }
      }
    }
    if (values.size() == before || values.size() > most_members) {
      refuse(name);
    }
  }

  std::size_t bytes_of(std::uint64_t type) const {
    const DebugEntry& entry = *resolved(type).entry;
    if (entry.tag != DebugTag::array_type) {
      return entry.tag == DebugTag::pointer_type ? sizeof(Address) : entry.bytes;
    }
    std::size_t bytes = bytes_of(entry.type);
    for (const std::uint32_t length : entry.variable.dimensions) {
      bytes *= length;
    }
    return bytes;
  }

  Argument buffer_of(const std::string& name, std::uint64_t element) const {
    const Type type = resolved(element);
    if (type.entry->tag == DebugTag::array_type) {
      refuse(name);
    }
    std::vector<Argument> members;
    add_values(name, element, 0, false, members);
    const bool is_plain = members.front().name == name;
    Argument buffer = is_plain ? members.front() : Argument{.name = name};
    buffer.shape.emplace_back();
    buffer.role = type.is_const ? BufferRole::input : BufferRole::output;
    if (!is_plain) {
      buffer.declared = spelling_of(type, name);
      buffer.members = std::move(members);
      lay_out_members(buffer, type.entry->bytes);
    }
    return buffer;
  }

  const ptx::DebugEntries& entries_;
  std::string file_;
  std::string symbol_;
};

}  // namespace

std::vector<Argument> parameters_of_solve(const Source& source, const Compilation& checked) {
  const ptx::DebugEntries entries =
      ptx::parse_debug_entries(checked.host_ptx.empty() ? checked.ptx : checked.host_ptx);
  for (const auto& [offset, entry] : entries) {
    if (entry.tag == DebugTag::subprogram && entry.variable.name == "solve" &&
        entries.at(entry.parent).parent == 0 && !checked.solve.empty()) {
      const ParameterReader reader(entries, source.path.string(), checked.solve);
      std::vector<Argument> arguments;
      for (const std::uint64_t child : entry.children) {
        if (entries.at(child).tag == DebugTag::formal_parameter) {
          reader.add_parameter(entries.at(child), arguments);
        }
      }
      return arguments;
    }
  }
  throw Error(
      "{} has no function `solve` that labrun can call. Add one that takes your buffers and "
      "sizes, as in `void solve(const float* in, float* out, int n)`, and launch your kernel from "
      "it. It is a host function, and is not static or a template. Its pointers are already in the "
      "GPU's memory, so it needs no cudaMalloc or cudaMemcpy.",
      source.path.string());
}

}  // namespace labrun
