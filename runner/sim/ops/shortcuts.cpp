// Unoptimised code takes three instructions to add an index to a pointer, and three more for the
// address of a shared array. A shortcut does such a run at once, and leaves out its temporaries.
#include "sim/ops/lanewise.h"

namespace labrun::sim {
namespace {

constexpr std::uint8_t run_length = 3;

template <bool is_signed>
LABRUN_VECTORISED void add_scaled_index(Warp& warp, const Instruction& first, LaneMask lanes) {
  const Instruction* const run = &first;
  const Row& index = warp.rows[first.operands[0]];
  const Row* const base = &warp.rows[run[2].operands[0]];
  const std::uint32_t shift = run[1].variant;
  write_rows<2>(&warp.rows[run[2].result], lanes, [&](Row* sum, unsigned lane) {
    const std::uint32_t low = index[lane] << shift;
    const std::uint32_t high =
        is_signed
            ? static_cast<std::uint32_t>(static_cast<std::int32_t>(index[lane]) >> (32 - shift))
            : index[lane] >> (32 - shift);
    add_halves(sum, lane, base[0][lane], base[1][lane], low, high);
  });
}

LABRUN_VECTORISED void take_shared_address(Warp& warp, const Instruction& first, LaneMask lanes) {
  const Row& address = warp.rows[first.operands[0]];
  write_rows<2>(&warp.rows[(&first)[2].result], lanes, [&](Row* generic, unsigned lane) {
    generic[0][lane] = address[lane];
    generic[1][lane] = address_of(shared_window_id) >> 32;
  });
}

bool is_plain(const Instruction& instruction, std::string_view opcode) {
  return instruction.counted && instruction.source != nullptr &&
         instruction.source->opcode == opcode && instruction.guard == Instruction::unguarded &&
         !instruction.reads.empty() && instruction.writes.size() == 1;
}

// Whether the result of `maker` goes to this operand, and nowhere else.
bool feeds_only(const Instruction& maker, const Instruction& user, std::size_t operand) {
  return operand < user.reads.size() && user.reads[operand].is_last_use &&
         user.reads[operand].row == maker.result &&
         std::ranges::count(user.reads, maker.result, &Slot::row) == 1;
}

Handler shortcut_for(std::span<const Instruction> run) {
  if (!feeds_only(run[0], run[1], 0)) {
    return nullptr;
  }
  if (is_plain(run[0], "mov.u32") && run[0].spread == Spread::rows &&
      is_plain(run[1], "cvt.u64.u32") && is_plain(run[2], "cvta.shared.u64") &&
      feeds_only(run[1], run[2], 0)) {
    return take_shared_address;
  }
  if (!is_plain(run[1], "shl.b64") || run[1].variant == 0 || !is_plain(run[2], "add.s64") ||
      !feeds_only(run[1], run[2], 1)) {
    return nullptr;
  }
  return is_plain(run[0], "cvt.s64.s32")   ? add_scaled_index<true>
         : is_plain(run[0], "cvt.u64.u32") ? add_scaled_index<false>
                                           : nullptr;
}

}  // namespace

void add_shortcuts(std::span<Instruction> code) {
  for (std::size_t index = 0; index < code.size(); ++index) {
    const Handler shortcut =
        index + run_length <= code.size() ? shortcut_for(code.subspan(index, run_length)) : nullptr;
    code[index].shortcut = shortcut != nullptr ? shortcut : code[index].handler;
    code[index].shortcut_length = shortcut != nullptr ? run_length : 1;
  }
}

}  // namespace labrun::sim
