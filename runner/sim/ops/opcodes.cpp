#include "sim/ops/opcodes.h"

#include <fmt/core.h>

#include <unordered_map>

#include "sim/ops/lanewise.h"
#include "support/error.h"

namespace labrun::sim {
namespace {

using Table = std::unordered_map<std::string_view, void (*)(Decoder&)>;

Table table_of(std::initializer_list<std::span<const Opcode>> families) {
  Table table;
  for (const std::span<const Opcode> family : families) {
    for (const Opcode& opcode : family) {
      table.emplace(opcode.name, opcode.decode);
    }
  }
  return table;
}

}  // namespace

void decode_opcode(Decoder& decoder) {
  static const Table floats = table_of({float_opcodes()});
  static const Table others =
      table_of({integer_opcodes(), bit_opcodes(), comparison_opcodes(), conversion_opcodes(),
                move_opcodes(), memory_opcodes(), atomic_opcodes(), control_opcodes(),
                call_opcodes(), collective_opcodes(), matrix_opcodes(), async_copy_opcodes()});
  const std::string& text = decoder.source().opcode;
  const bool has_float_type =
      text.find(".f16") != std::string::npos || text.find(".bf16") != std::string::npos ||
      text.find(".f32") != std::string::npos || text.find(".f64") != std::string::npos;
  const Table& table = has_float_type && floats.contains(decoder.opcode()) ? floats : others;
  decoder.require(table.contains(decoder.opcode()));
  table.at(decoder.opcode())(decoder);
}

void refuse(Warp& warp, const Instruction& instruction, LaneMask /*lanes*/) {
  const std::string& reason = warp.grid.image.refusals[instruction.variant];
  throw Unsupported(
      fmt::format("The simulator cannot run the instruction `{}`, which {} needs{}{}.",
                  instruction.source->opcode, warp.machine.line_text(warp.site(instruction)),
                  reason.empty() ? "" : ": ", reason));
}

void do_nothing(Warp& /*warp*/, const Instruction& /*instruction*/, LaneMask /*lanes*/) {}

void each_lane(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  std::array<std::uint64_t, max_scalar_operands> operands{};
  for (const unsigned lane : Lanes{lanes}) {
    for (std::size_t index = 0; index < instruction.reads.size(); ++index) {
      operands[index] = read_lane(warp, instruction.reads[index], lane);
    }
    write_lane(warp, instruction.writes[0], lane, instruction.scalar(instruction, operands.data()));
  }
}

void each_half(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  std::array<std::uint64_t, max_scalar_operands> operands{};
  for (const unsigned lane : Lanes{lanes}) {
    std::uint64_t result = 0;
    for (const unsigned shift : {0U, 16U}) {
      for (std::size_t index = 0; index < instruction.reads.size(); ++index) {
        const Slot& slot = instruction.reads[index];
        operands[index] = read_lane(warp, slot, lane) >> (slot.predicate ? 0 : shift) & 0xffff;
      }
      result |= (instruction.scalar(instruction, operands.data()) & 0xffff) << shift;
    }
    write_lane(warp, instruction.writes[0], lane, result);
  }
}

}  // namespace labrun::sim
