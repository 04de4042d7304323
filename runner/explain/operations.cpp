#include "explain/operations.h"

#include <set>
#include <sstream>

namespace labrun::explain {
namespace {

// Each lane's result comes from that lane's operands alone.
bool is_lanewise(const std::string& name) {
  static const std::set<std::string> names{
      "abs",  "add",   "and",   "bfe",  "bfi",   "bfind", "bmsk", "brev",     "clz",
      "cnot", "cos",   "cvt",   "cvta", "div",   "dp2a",  "dp4a", "copysign", "isspacep",
      "ex2",  "fma",   "fns",   "lg2",  "lop3",  "mad",   "max",  "mad24",    "min",
      "mov",  "mul",   "mul24", "neg",  "not",   "or",    "popc", "prmt",     "rcp",
      "rem",  "rsqrt", "sad",   "selp", "set",   "setp",  "shf",  "shl",      "shr",
      "sin",  "slct",  "sqrt",  "sub",  "szext", "tanh",  "xor",  "testp",    "activemask"};
  return names.contains(name);
}

bool calls_own_code(const sim::Program& program, const ptx::Instruction& call) {
  const bool has_results = call.operands[0].kind == ptx::Operand::Kind::list;
  const auto function = program.functions.find(call.operands[has_results ? 1 : 0].name);
  return function != program.functions.end() && !function->second->scopes.empty();
}

// One PTX instruction may become several, so its name alone does not tell.
Kind kind_of(const sim::Program& program, const Operation& operation) {
  const sim::Instruction& instruction = *operation.instruction;
  const std::string& name = operation.name;
  const bool writes = !instruction.writes.empty();
  if (instruction.handler == program.instructions.leave_routine) {
    return Kind::leave;
  }
  if (instruction.flow == sim::Flow::branch) {
    return instruction.targets.size() > 1 ? Kind::branch : Kind::ignored;
  }
  if (instruction.spread == sim::Spread::rows &&
      instruction.reads.size() == instruction.writes.size()) {
    return Kind::copy;
  }
  if (instruction.handler == program.instructions.take_local_address ||
      instruction.handler == program.instructions.negate_predicate) {
    return Kind::compute;
  }
  if (instruction.handler == program.instructions.store) {
    return Kind::store;
  }
  if (!instruction.counted && !writes) {
    return Kind::ignored;
  }
  if (name == "ld" || name == "ldu" || name == "st") {
    return name != "st" && instruction.spread == sim::Spread::handler ? Kind::load : Kind::compute;
  }
  if (name == "call") {
    return calls_own_code(program, *instruction.source) ? Kind::call : Kind::unknown;
  }
  if (instruction.updates && (name == "atom" || name == "red")) {
    return Kind::atomic;
  }
  const std::string& opcode = instruction.source->opcode;
  if (opcode.starts_with("cp.async.ca") || opcode.starts_with("cp.async.cg")) {
    return Kind::async_copy;
  }
  if (name == "mma" || opcode.starts_with("wmma.mma")) {
    return Kind::product;
  }
  if (name == "ldmatrix" || name == "stmatrix" || name == "wmma") {
    return writes ? Kind::tile_load : Kind::tile_store;
  }
  if (name == "shfl" || name == "vote" || name == "match" || name == "redux") {
    return name == "shfl" ? Kind::shuffle : Kind::vote;
  }
  return is_lanewise(name) ? Kind::compute : Kind::unknown;
}

void read_opcode(Operation& operation, const std::string& opcode) {
  std::istringstream parts(opcode);
  std::getline(parts, operation.name, '.');
  std::vector<ptx::Type> types;
  for (std::string part; std::getline(parts, part, '.');) {
    if (const std::optional<ptx::Type> type = ptx::type_named(part)) {
      types.push_back(*type);
    } else if (operation.modifier.empty()) {
      operation.modifier = part;
    }
  }
  if (!types.empty()) {
    operation.result_type = operation.name == "setp" ? ptx::pred : types.front();
    operation.operand_type = types.back();
  }
}

void add_rows(std::vector<sim::RowIndex>& rows, const sim::Slot& slot) {
  rows.push_back(slot.row);
  if (slot.wide) {
    rows.push_back(slot.row + 1);
  }
}

}  // namespace

Operation operation_of(const sim::Program& program, const sim::Instruction& instruction) {
  Operation operation{&instruction};
  if (instruction.source != nullptr) {
    read_opcode(operation, instruction.source->opcode);
  }
  const bool is_plain = instruction.source != nullptr || instruction.flow != sim::Flow::next;
  operation.kind = is_plain ? kind_of(program, operation) : Kind::unknown;
  if (operation.kind == Kind::compute &&
      instruction.handler == program.instructions.negate_predicate) {
    operation = {&instruction, Kind::compute, "not", "", ptx::pred, ptx::pred};
  } else if (instruction.handler == program.instructions.take_local_address) {
    operation = {&instruction, Kind::compute, "address", "", ptx::b64, ptx::b64};
  }
  for (const sim::Slot& slot : instruction.reads) {
    operation.first_row_of.push_back(static_cast<std::uint32_t>(operation.read_rows.size()));
    add_rows(operation.read_rows, slot);
  }
  for (const sim::Slot& slot : instruction.writes) {
    add_rows(operation.written_rows, slot);
  }
  if (operation.kind == Kind::compute && operation.name == "st") {
    operation.read_rows.push_back(operation.written_rows.at(0));  // It keeps the other bytes.
  }
  if (instruction.guard != sim::Instruction::unguarded) {
    operation.read_rows.push_back(instruction.guard);
  }
  return operation;
}

Fragment fragment_of(const sim::Layout& layout, std::size_t first_register) {
  Fragment fragment{layout, static_cast<unsigned>(first_register)};
  fragment.places.resize(std::size_t{layout.rows} * layout.columns);
  for (unsigned element = 0; element < layout.elements_per_lane(); ++element) {
    for (unsigned lane = 0; lane < sim::warp_size; ++lane) {
      fragment.places.at(layout.index_of(lane, element)) =
          static_cast<std::uint16_t>(element * sim::warp_size + lane);
    }
  }
  return fragment;
}

}  // namespace labrun::explain
