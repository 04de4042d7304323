#include "sim/ops/opcodes.h"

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

void decode_opcode(Decoder& decoder) {
  static const Table floats = table_of({float_opcodes()});
  static const Table others = table_of(
      {integer_opcodes(), bit_opcodes(), comparison_opcodes(), conversion_opcodes(), move_opcodes(),
       memory_opcodes(), atomic_opcodes(), control_opcodes(), call_opcodes(), collective_opcodes(),
       matrix_opcodes(), async_copy_opcodes(), mbarrier_opcodes(), cluster_opcodes(),
       wgmma_opcodes(), texture_opcodes(), surface_opcodes()});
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
  throw Unsupported("The simulator cannot run the instruction `{}`, which {} needs{}{}.",
                    instruction.source->opcode, warp.machine.line_text(warp.site(instruction)),
                    reason.empty() ? "" : ": ", reason);
}

}  // namespace

const InstructionSet& instruction_set() {
  static const InstructionSet set{
      decode_opcode,      refuse, jump,          return_to_caller, negate_predicate,
      take_local_address, store,  add_shortcuts, run_shortcuts};
  return set;
}

void do_nothing(Warp& /*warp*/, const Instruction& /*instruction*/, LaneMask /*lanes*/) {}

}  // namespace labrun::sim
