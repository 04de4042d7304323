#include "sim/code/shared_layout.h"

#include <algorithm>
#include <set>

#include "sim/code/address_map.h"
#include "sim/code/call_sites.h"
#include "support/error.h"

namespace labrun::sim {
namespace {

constexpr std::uint32_t reserved_shared_bytes = 1024;  // As on every GPU that has any.
constexpr std::uint32_t least_shared_alignment = 16;
constexpr std::size_t most_variables_with_gaps = 24;

// The functions and the names of variables that an entry point can reach.
struct Reachable {
  void add(const std::string& name) {
    if (name.empty() || name[0] == '%' || !names.insert(name).second) {
      return;
    }
    if (const auto found = program.functions.find(name); found != program.functions.end()) {
      if (!found->second->is_kernel) {
        functions.push_back(found->second);
      }
    } else if (const auto index = program.variable_index.find(name);
               index != program.variable_index.end()) {
      for (const ptx::Relocation& relocation : program.variables[index->second]->relocations) {
        add(relocation.symbol);
      }
    }
  }

  const Program& program;
  std::vector<const ptx::Function*> functions;
  std::set<std::string> names;
};

// In the order of their declarations, which is the one that ptxas keeps.
std::vector<const ptx::Variable*> shared_variables(const Program& program,
                                                   const ptx::Function& entry, Image& image) {
  Reachable reachable{program, {&entry}};
  for (std::size_t index = 0; index < reachable.functions.size(); ++index) {
    for (const ptx::Instruction& instruction : reachable.functions[index]->instructions) {
      image.uses_wgmma |= instruction.opcode.starts_with("wgmma");
      image.gives_registers |= instruction.opcode.starts_with("setmaxnreg.dec");
      image.maps_blocks |= instruction.opcode.starts_with("mapa");
      image.is_asynchronous |= image.maps_blocks || is_asynchronous(instruction.opcode);
      for (const ptx::Operand& operand : instruction.operands) {
        reachable.add(operand.name);
      }
    }
  }
  std::vector<const ptx::Variable*> found;
  const auto take = [&](const std::vector<ptx::Variable>& variables) {
    for (const ptx::Variable& variable : variables) {
      if (variable.space == ptx::Space::shared && reachable.names.contains(variable.name)) {
        found.push_back(&variable);
      }
    }
  };
  take(program.module.variables);
  std::ranges::sort(reachable.functions);
  for (const ptx::Function* function : reachable.functions) {
    for (const ptx::Scope& scope : function->scopes) {
      take(scope.variables);
    }
  }
  return found;
}

}  // namespace

// An address ends in the bits that it has on a GPU, which alignment and swizzles go by.
std::map<const ptx::Variable*, std::uint32_t> lay_out_shared(const Program& program,
                                                             const ptx::Function& entry,
                                                             Image& image) {
  const std::vector<const ptx::Variable*> variables = shared_variables(program, entry, image);
  image.shared = {{"the dynamic shared memory"},
                  {"the shared memory of cooperative groups", reserved_shared_bytes}};
  image.shared_starts = {0, 0};
  const std::uint32_t gap =
      image.uses_wgmma && variables.size() <= most_variables_with_gaps ? compact_shared_gap : 0;
  std::uint32_t end = reserved_shared_bytes;
  const auto place = [&](std::uint32_t alignment, std::size_t bytes) {
    alignment = std::max(alignment, least_shared_alignment);
    const std::uint32_t start = (end + gap + alignment - 1) / alignment * alignment;
    end = start + static_cast<std::uint32_t>(bytes);
    return start;
  };
  std::map<const ptx::Variable*, std::uint32_t> slots;
  std::uint32_t dynamic_alignment = 0;
  for (const ptx::Variable* variable : variables) {
    if (variable->bytes == 0) {  // All `extern __shared__` arrays are the same memory.
      slots[variable] = dynamic_shared_slot;
      image.shared[dynamic_shared_slot] = program.describe(*variable);
      dynamic_alignment = std::max(dynamic_alignment, variable->alignment);
      continue;
    }
    if (image.shared.size() == (image.maps_blocks ? slots_per_block : max_shared_slots) ||
        end + variable->bytes >= shared_address_of(0)) {
      throw Unsupported("The kernel has more shared variables than the simulator can place.");
    }
    slots[variable] = static_cast<std::uint32_t>(image.shared.size());
    image.shared.push_back(program.describe(*variable));
    image.shared_starts.push_back(place(variable->alignment, variable->bytes));
  }
  image.shared_starts[dynamic_shared_slot] = place(dynamic_alignment, 0);
  for (std::uint32_t slot = 0; slot < image.shared.size() && !image.uses_wgmma; ++slot) {
    image.shared_starts[slot] =
        shared_address_of(slot) + image.shared_starts[slot] % swizzle_period;
  }
  return slots;
}

std::uint32_t Image::compact_slot_at(std::uint32_t address) const {
  const auto reaches = [&](std::uint32_t slot) { return address >= shared_starts[slot]; };
  std::uint32_t slot = reserved_shared_slot;
  while (slot + 1 < shared.size() && reaches(slot + 1)) {
    ++slot;
  }
  slot = reaches(dynamic_shared_slot) ? dynamic_shared_slot : slot;
  // The upper half of a gap belongs to the variable after it.
  const std::uint32_t next = slot + 1 < shared.size() ? slot + 1 : dynamic_shared_slot;
  const std::uint32_t end = shared_starts[slot] + shared[slot].bytes;
  return slot != dynamic_shared_slot && address >= end &&
                 address - end > shared_starts[next] - address
             ? next
             : slot;
}

}  // namespace labrun::sim
