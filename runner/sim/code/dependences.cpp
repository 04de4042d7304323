#include "sim/code/dependences.h"

#include <algorithm>
#include <map>

namespace labrun::sim {
namespace {

using Indices = std::vector<std::uint32_t>;

template <class Visit>
void for_each_row(const Slot& slot, const Visit& visit) {
  visit(slot.row);
  if (slot.wide) {
    visit(slot.row + 1);
  }
}

// Registers that live inside one basic block share their rows, so a write earlier in the same block
// is the one that counts. Otherwise any write of the row may be.
void find_operands(const Image& image, std::vector<Dependences>& all) {
  std::map<RowIndex, Indices> writers;
  std::vector<bool> starts_block(image.code.size() + 1);
  for (std::uint32_t index = 0; index < image.code.size(); ++index) {
    const Instruction& instruction = image.code[index];
    for (const Slot& slot : instruction.writes) {
      for_each_row(slot, [&](RowIndex row) { writers[row].push_back(index); });
    }
    for (const std::uint32_t target : instruction.targets) {
      starts_block[target] = starts_block[index + 1] = true;
    }
  }
  std::map<RowIndex, Indices> in_block;
  for (std::uint32_t index = 0; index < image.code.size(); ++index) {
    const Instruction& instruction = image.code[index];
    if (starts_block[index]) {
      in_block.clear();
    }
    const auto add = [&](Indices& to, RowIndex row) {
      std::ranges::copy((in_block.contains(row) ? in_block : writers)[row], std::back_inserter(to));
    };
    const bool is_guarded = instruction.guard != Instruction::unguarded;
    if (is_guarded) {
      add(all[index].operands, instruction.guard);
    }
    for (const Slot& slot : instruction.reads) {
      Indices& to = &slot == instruction.reads.data() ? all[index].operands : all[index].values;
      for_each_row(slot, [&](RowIndex row) { add(to, row); });
    }
    for (const Slot& slot : instruction.writes) {
      for_each_row(slot, [&](RowIndex row) {
        if (!is_guarded) {
          in_block[row] = {index};
        } else if (in_block.contains(row)) {
          in_block[row].push_back(index);
        }
      });
    }
  }
}

// Blocks come before those that they lead to, and each loop is in one piece. So a branch rules the
// shortest stretch of code which holds its targets, and which no path leaves but at its end.
void find_branches(const Image& image, std::uint32_t end, std::vector<Dependences>& all) {
  for (std::uint32_t branch = 0; branch < end; ++branch) {
    if (image.code[branch].targets.size() < 2) {
      continue;
    }
    std::uint32_t first = branch;
    std::uint32_t last = branch + 1;
    const auto widen = [&](const Instruction& instruction) {
      for (const std::uint32_t target : instruction.targets) {
        first = std::min(first, target);
        last = std::max(last, target);
      }
      last = instruction.flow == Flow::leave ? end : last;
    };
    for (std::uint32_t low = branch, high = branch; low > first || high < last;) {
      widen(image.code[high < last ? high++ : --low]);
    }
    for (std::uint32_t index = first; index < last; ++index) {
      all[index].branches.push_back(branch);
    }
  }
}

}  // namespace

std::vector<Dependences> dependences_in(const Image& image) {
  const auto size = static_cast<std::uint32_t>(image.code.size());
  const std::uint32_t end = image.routines.size() > 1 ? image.routines[1].entry : size;
  std::vector<Dependences> all(size);
  find_operands(image, all);
  find_branches(image, end, all);
  for (std::uint32_t index = 0; index < size && end < size; ++index) {
    const ptx::Instruction* const source = image.code[index].source;
    if (index > end || (source != nullptr && source->opcode.starts_with("call"))) {
      all[index].branches.push_back(end);
      all[end].branches.push_back(index);
    }
  }
  return all;
}

}  // namespace labrun::sim
