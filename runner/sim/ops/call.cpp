// Calls and returns. A routine's registers have a fixed place, so only recursion has to save them.
#include <fmt/core.h>

#include <algorithm>

#include "sim/ops/lanewise.h"

namespace labrun::sim {
namespace {

constexpr std::uint32_t max_call_depth = 1000;
constexpr std::size_t max_stack_bytes = 64 << 20;  // For all warps of a block together.

// Values on their way between a caller's rows and a callee's, which are the same under recursion.
class Transfer {
 public:
  template <class RowOf>
  void take(const Warp& warp, std::size_t count, LaneMask lanes, const RowOf& row_of) {
    values_.clear();
    marks_.clear();
    for (std::size_t index = 0; index < count; ++index) {
      values_.push_back(warp.rows[row_of(index)]);
      if (warp.marks.any()) {
        marks_.push_back(warp.marks.bits_of(row_of(index), lanes));
      }
    }
  }

  template <class RowOf>
  void give(Warp& warp, LaneMask lanes, const RowOf& row_of) const {
    for (std::size_t index = 0; index < values_.size(); ++index) {
      commit(warp.rows[row_of(index)], values_[index], lanes);
      if (!marks_.empty()) {
        warp.marks.set_bits(row_of(index), lanes, marks_[index]);
      }
    }
  }

 private:
  std::vector<Row> values_;
  std::vector<BitMark> marks_;
};

// Kept between calls for its capacity.
thread_local Transfer transfer;

void copy_lanes(const Routine& routine, Row* to, const Row* from, LaneMask lanes) {
  for (RowIndex row = 0; row < routine.rows; ++row) {
    if (std::ranges::binary_search(routine.predicates, routine.first_row + row)) {
      to[row][0] = merge(to[row][0], from[row][0], lanes);
    } else {
      commit(to[row], from[row], lanes);
    }
  }
}

void enter_routine(Warp& warp, const Instruction& instruction, LaneMask lanes, std::uint32_t index,
                   std::size_t argument_rows) {
  Grid& grid = warp.grid;
  const Routine& routine = grid.image.routines[index];
  const auto call = static_cast<std::uint32_t>(&instruction - grid.image.code.data());
  const std::uint32_t context = grid.enter(warp.context, call, index);
  const Context callee = grid.contexts[context];
  const std::size_t level_bytes =
      (grid.image.frame_bytes + 4 * std::size_t{routine.rows}) * grid.launch.block.count();
  if (callee.depth > max_call_depth || level_bytes * callee.recursion > max_stack_bytes) {
    warp.fail(FindingKind::timeout, instruction, first_lane(lanes),
              fmt::format("is {} calls deep here, more than a thread's stack holds. Check that the "
                          "recursion reaches its end.",
                          callee.depth));
    warp.machine.stopped = true;
    return;
  }
  transfer.take(warp, std::min<std::size_t>(argument_rows, routine.parameter_rows), lanes,
                [&](std::size_t at) { return instruction.reads[at].row; });
  if (callee.recursion != 0) {
    std::vector<Row>& saved = warp.saved_rows[context];
    saved.resize(routine.rows);
    copy_lanes(routine, saved.data(), &warp.rows[routine.first_row], lanes);
  }
  transfer.give(warp, lanes,
                [&](std::size_t at) { return routine.first_row + static_cast<RowIndex>(at); });
  warp.enter(callee, lanes);
  warp.divert(lanes, routine.entry, context);
}

void call_directly(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  enter_routine(warp, instruction, lanes, instruction.variant, instruction.reads.size());
  warp.switch_path();
}

// The pointer is the last operand.
void call_through_pointer(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  std::map<Address, LaneMask> callers;
  for (const unsigned lane : Lanes{lanes}) {
    callers[read_lane(warp, instruction.reads.back(), lane)] |= lane_bit[lane];
  }
  for (const auto& [address, group] : callers) {
    const auto routine =
        warp.grid.image.routine_of.find(warp.machine.program->function_at(address));
    if (routine == warp.grid.image.routine_of.end() || routine->first->is_kernel) {
      warp.fail(FindingKind::out_of_bounds, instruction, first_lane(group),
                "calls through a pointer that points at no function. Check where the pointer gets "
                "its value.");
      warp.machine.stop_for(FindingKind::out_of_bounds);
      break;
    }
    enter_routine(warp, instruction, group, routine->second, instruction.reads.size() - 1);
  }
  warp.switch_path();
}

void append_parameters(Decoder& decoder, const ptx::Operand& list, std::vector<Slot>& rows) {
  for (const ptx::Operand& parameter : list.parts) {
    const std::optional<Register> found =
        decoder.symbols().find_register(parameter.name, decoder.source().scope);
    decoder.require(found && !found->predicate);
    for (RowIndex row = 0; row < found->rows; ++row) {
      rows.push_back({found->row + row});
    }
  }
}

// call (results), function, (arguments), prototype; all but the function are optional.
void decode_call(Decoder& decoder) {
  Instruction& out = decoder.out;
  Linker& linker = decoder.symbols().linker();
  decoder.take("uni");
  std::size_t index = 0;
  if (decoder.operand(0).kind == ptx::Operand::Kind::list) {
    append_parameters(decoder, decoder.operand(index++), out.writes);
  }
  const ptx::Operand& callee = decoder.operand(index++);
  if (index < decoder.operand_count()) {
    append_parameters(decoder, decoder.operand(index), out.reads);
  }
  out.spread = Spread::handler;
  const auto function = linker.program().functions.find(callee.name);
  if (function == linker.program().functions.end()) {
    out.reads.push_back(decoder.source_slot(callee, ptx::b64));
    linker.allow_indirect_calls();
    out.handler = call_through_pointer;
  } else if (function->second->scopes.empty()) {
    out.offset = *linker.program().address_of_symbol(callee.name, false);
    out.handler = call_external;
  } else if (callee.name.starts_with("labrun_multiply_bits") && out.reads.size() == 4) {
    out.handler = multiply_by_bit_matrix;
  } else {
    out.variant = linker.routine(*function->second);
    out.calls = true;
    out.handler = call_directly;
  }
}

void decode_return(Decoder& decoder) {
  decoder.take("uni");
  decoder.out = {.handler = return_to_caller, .flow = Flow::leave};
}

}  // namespace

void return_to_caller(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  if (warp.context == 0) {
    end_threads(warp, instruction, lanes);
    return;
  }
  const Context& callee = warp.grid.contexts[warp.context];
  const Routine& routine = warp.grid.image.routines[callee.routine];
  const Instruction& call = warp.grid.image.code[callee.call];
  transfer.take(warp, std::min<std::size_t>(call.writes.size(), routine.result_rows), lanes,
                [&](std::size_t at) {
                  return routine.first_row + routine.parameter_rows + static_cast<RowIndex>(at);
                });
  if (callee.recursion != 0) {
    copy_lanes(routine, &warp.rows[routine.first_row], warp.saved_rows[warp.context].data(), lanes);
    for (RowIndex row = 0; row < routine.rows && warp.marks.any(); ++row) {
      warp.marks.set(routine.first_row + row, lanes, {});
    }
  }
  transfer.give(warp, lanes, [&](std::size_t at) { return call.writes[at].row; });
  warp.divert(lanes, callee.call + 1, callee.parent);
  warp.switch_path();
}

std::span<const Opcode> call_opcodes() {
  static constexpr Opcode opcodes[] = {{"call", decode_call}, {"ret", decode_return}};
  return opcodes;
}

}  // namespace labrun::sim
