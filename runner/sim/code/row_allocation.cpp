#include <algorithm>
#include <map>

#include "sim/code/basic_block.h"

namespace labrun::sim {
namespace {

constexpr std::uint32_t nowhere = ~0U;

struct Usage {
  std::uint32_t block = nowhere;  // The latest that mentions it, while they are being scanned.
  bool in_several_blocks = false;
  const Instruction* last = nullptr;
  std::vector<std::uint32_t> read_first;     // Blocks that read it before they write it.
  std::vector<std::uint32_t> written_first;  // The others.
  RowIndex row = nowhere;

  bool is_temporary() const { return !in_several_blocks && read_first.empty(); }
};

// Calls visit(row, is_write) for each provisional row that the instruction names, reads first.
template <class Visit>
void for_each_row(Instruction& instruction, const Visit& visit) {
  if (instruction.guard != Instruction::unguarded && instruction.guard >= first_provisional_row) {
    visit(instruction.guard, false);
  }
  for (const bool is_write : {false, true}) {
    for (Slot& slot : is_write ? instruction.writes : instruction.reads) {
      if (slot.row >= first_provisional_row) {
        visit(slot.row, is_write);
      }
    }
  }
}

class Allocator {
 public:
  Allocator(Symbols& symbols, std::vector<BasicBlock>& blocks,
            const std::vector<std::uint32_t>& order)
      : symbols_(symbols),
        blocks_(blocks),
        order_(order),
        usages_(symbols.registers().size()),
        predecessors_(blocks.size()),
        seen_by_(blocks.size(), nowhere),
        next_row_(symbols.linker().image().rows) {}

  void run(Routine& routine) {
    scan();
    routine.first_row = next_row_;
    for (std::uint32_t index = 0; index < usages_.size(); ++index) {
      const Register& each = symbols_.registers()[index];
      if (each.in_signature || !usages_[index].is_temporary()) {
        usages_[index].in_several_blocks = true;
        usages_[index].row = take_rows(each);
      }
      if (!each.in_signature && may_be_unset(index)) {
        for (std::uint32_t row = 0; row < each.rows; ++row) {
          routine.unset.push_back({.row = usages_[index].row + row, .predicate = each.predicate});
        }
      }
    }
    for (const std::uint32_t block : order_) {
      for (Instruction& instruction : blocks_[block]) {
        rewrite(instruction);
      }
    }
    routine.rows = next_row_ - routine.first_row;
    routine.predicates = std::move(predicates_);
  }

 private:
  void scan() {
    for (const std::uint32_t block : order_) {
      for (const std::uint32_t target : blocks_[block].back().targets) {
        predecessors_[target].push_back(block);
      }
      for (Instruction& instruction : blocks_[block]) {
        for_each_row(instruction, [&](RowIndex row, bool is_write) {
          Usage& usage = usages_[symbols_.owner(row)];
          if (usage.block != block) {
            usage.in_several_blocks = usage.block != nowhere;
            usage.block = block;
            // A guarded write keeps the old value in some lanes, as if it had read it.
            const bool replaces = is_write && instruction.guard == Instruction::unguarded;
            (replaces ? usage.written_first : usage.read_first).push_back(block);
          }
          usage.last = &instruction;
        });
      }
    }
  }

  // Walks back from each read, and stops at the blocks that write the register.
  bool may_be_unset(std::uint32_t index) {
    const Usage& usage = usages_[index];
    std::vector<std::uint32_t> pending = usage.read_first;
    for (const auto* blocks : {&usage.read_first, &usage.written_first}) {
      for (const std::uint32_t block : *blocks) {
        seen_by_[block] = index;
      }
    }
    while (!pending.empty()) {
      const std::uint32_t block = pending.back();
      pending.pop_back();
      if (block == order_.front()) {
        return true;
      }
      for (const std::uint32_t before : predecessors_[block]) {
        if (seen_by_[before] != index) {
          seen_by_[before] = index;
          pending.push_back(before);
        }
      }
    }
    return false;
  }

  // A predicate keeps all its lanes in one word, so it shares rows with other predicates only.
  std::vector<RowIndex>& spare_for(const Register& each) {
    return spare_[{each.rows, each.predicate}];
  }

  RowIndex take_rows(const Register& each) {
    std::vector<RowIndex>& spare = spare_for(each);
    if (spare.empty()) {
      if (each.predicate) {
        predicates_.push_back(next_row_);
      }
      next_row_ += each.rows;
      return next_row_ - each.rows;
    }
    const RowIndex row = spare.back();
    spare.pop_back();
    return row;
  }

  // Rows are given back only after the whole instruction, so its results never overlap its
  // operands.
  void rewrite(Instruction& instruction) {
    std::vector<std::uint32_t> ending;
    for_each_row(instruction, [&](RowIndex& row, bool) {
      const std::uint32_t index = symbols_.owner(row);
      const Register& each = symbols_.registers()[index];
      Usage& usage = usages_[index];
      if (usage.row == nowhere) {
        usage.row = take_rows(each);
      }
      row = usage.row + (row - each.row);
      if (usage.is_temporary() && usage.last == &instruction) {
        usage.last = nullptr;
        ending.push_back(index);
      }
    });
    for (const std::uint32_t index : ending) {
      for (Slot& slot : instruction.reads) {
        slot.is_last_use = slot.is_last_use || slot.row == usages_[index].row;
      }
      spare_for(symbols_.registers()[index]).push_back(usages_[index].row);
    }
    instruction.result = instruction.writes.empty() ? 0 : instruction.writes[0].row;
    for (std::size_t index = 0;
         index < std::min(instruction.reads.size(), instruction.operands.size()); ++index) {
      instruction.operands[index] = instruction.reads[index].row;
    }
  }

  Symbols& symbols_;
  std::vector<BasicBlock>& blocks_;
  const std::vector<std::uint32_t>& order_;
  std::vector<Usage> usages_;
  std::vector<std::vector<std::uint32_t>> predecessors_;
  std::vector<std::uint32_t> seen_by_;
  std::map<std::pair<std::uint32_t, bool>, std::vector<RowIndex>> spare_;
  std::vector<RowIndex> predicates_;
  RowIndex& next_row_;
};

}  // namespace

void allocate_rows(Symbols& symbols, std::vector<BasicBlock>& blocks,
                   const std::vector<std::uint32_t>& order, Routine& routine) {
  Allocator(symbols, blocks, order).run(routine);
}

}  // namespace labrun::sim
