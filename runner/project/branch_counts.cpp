#include "project/branch_counts.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "compile/tokens.h"
#include "sim/machine/warp.h"
#include "support/lines.h"

namespace labrun {
namespace {

// A running minimum or maximum starts from such a number, which is never meant to win.
constexpr double endless_number = 1e30;

bool mentions(std::string_view text, std::initializer_list<std::string_view> words) {
  const std::string lower = lower_case(text.substr(0, text.find("//")));
  return std::ranges::any_of(
      words, [&](std::string_view word) { return lower.find(word) != std::string::npos; });
}

bool is_min_or_max(const sim::Warp& warp) {
  const sim::Grid& grid = warp.grid;
  std::string name =
      sim::source_name(grid.image.routines[grid.contexts[warp.context].routine].function->name);
  name = name.substr(0, name.find('<'));
  return is_among(name.substr(name.find_last_of(": ") + 1),
                  {"min", "max", "fmin", "fmax", "fminf", "fmaxf", "clamp"});
}

double operand_of(sim::Warp& warp, const sim::Instruction& instruction, std::size_t index,
                  unsigned lane) {
  const std::uint64_t bits = sim::read_lane(warp, instruction.reads[index], lane);
  const bool is_wide = instruction.reads[index].wide;
  if (instruction.source->opcode.find(".f") != std::string::npos) {
    return is_wide ? std::bit_cast<double>(bits)
                   : std::bit_cast<float>(static_cast<std::uint32_t>(bits));
  }
  return is_wide ? static_cast<double>(static_cast<std::int64_t>(bits))
                 : static_cast<std::int32_t>(bits);
}

}  // namespace

BranchCount& BranchCounter::count_for(const sim::Warp& warp, const sim::Instruction& instruction) {
  const sim::Grid& grid = warp.grid;
  const sim::Instruction* own = &instruction;
  for (std::uint32_t context = warp.context; own->site == 0 && context != 0;
       context = grid.contexts[context].parent) {
    own = &grid.image.code[grid.contexts[context].call];
  }
  const auto [entry, is_new] = counts_.try_emplace({instruction.source, own->source});
  if (is_new && own->site != 0) {
    const std::string_view text = trimmed(warp.machine.program->text_of(own->site));
    const bool is_meant =
        own == &instruction || (is_min_or_max(warp) && mentions(text, {"min", "max", "clamp"}));
    const bool tests_for_error =
        mentions(text, {"assert"}) ||
        (grid.image.host &&
         mentions(text, {"cuda", "check", "err", "status", "null", "<<<", ">>>"}));
    if (is_meant && !tests_for_error && !text.empty()) {
      entry->second = {warp.machine.line_of(own->site), std::string(text)};
    }
  }
  return entry->second;
}

void BranchCounter::on_branch(sim::Warp& warp, const sim::Instruction& instruction,
                              sim::LaneMask taken) {
  BranchCount& count = count_for(warp, instruction);
  count.lanes[0] += static_cast<unsigned>(std::popcount(warp.lanes & ~taken));
  count.lanes[1] += static_cast<unsigned>(std::popcount(taken));
}

void BranchCounter::on_instruction(sim::Warp& warp, const sim::Instruction& instruction,
                                   sim::LaneMask active) {
  ++instructions;
  if (instruction.source == nullptr || instruction.reads.size() != 2 ||
      !(instruction.source->opcode.starts_with("min.") ||
        instruction.source->opcode.starts_with("max."))) {
    return;
  }
  BranchCount& count = count_for(warp, instruction);
  for (const unsigned lane : sim::Lanes{active}) {
    const double first = operand_of(warp, instruction, 0, lane);
    const double second = operand_of(warp, instruction, 1, lane);
    if (first != second && std::abs(first) < endless_number && std::abs(second) < endless_number) {
      ++count.lanes[first < second ? 0 : 1];
    }
  }
}

BranchCounts BranchCounter::counts() const {
  BranchCounts kept = counts_;
  std::erase_if(kept, [](const auto& entry) {
    return entry.second.where.line == 0 || entry.second.lanes[0] + entry.second.lanes[1] == 0;
  });
  return kept;
}

}  // namespace labrun
