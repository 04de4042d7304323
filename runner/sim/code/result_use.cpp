#include "sim/code/result_use.h"

#include <algorithm>
#include <set>
#include <span>

namespace labrun::sim {
namespace {

using Names = std::set<std::string>;

void add_names(const ptx::Operand& operand, Names& names) {
  if (!operand.name.empty()) {
    names.insert(operand.name);
  }
  for (const ptx::Operand& part : operand.parts) {
    add_names(part, names);
  }
}

bool mentions(const ptx::Operand& operand, const Names& names) {
  return names.contains(operand.name) || std::ranges::any_of(operand.parts, [&](const auto& part) {
           return mentions(part, names);
         });
}

bool reads(const ptx::Instruction& instruction, const Names& names) {
  const std::span operands = instruction.operands;
  const bool has_result = operands.size() > 1 && operands[0].kind != ptx::Operand::Kind::address;
  return std::ranges::any_of(operands.subspan(has_result ? 1 : 0),
                             [&](const auto& operand) { return mentions(operand, names); });
}

// Every call names its parameters and its result alike, in a scope of its own.
void add_results_of_call(const ptx::Function& function, std::uint32_t scope, Names& names) {
  for (const ptx::Instruction& each : function.instructions) {
    if (each.scope == scope && each.opcode.starts_with("ld.param")) {
      add_names(each.operands.at(0), names);
    }
  }
}

// Unoptimised code calls even __int_as_float and its kin.
bool calls_a_cast(const ptx::Function& function, std::uint32_t scope) {
  return std::ranges::any_of(function.instructions, [&](const ptx::Instruction& each) {
    return each.scope == scope && each.opcode.starts_with("call") && each.operands.size() > 1 &&
           each.operands[1].name.starts_with("__") &&
           each.operands[1].name.find("_as_") != std::string::npos;
  });
}

}  // namespace

ResultUse use_of_result(const ptx::Function& function, const ptx::Instruction& producer) {
  Names copies;
  if (producer.opcode.starts_with("call")) {
    add_results_of_call(function, producer.scope, copies);
  } else if (!producer.opcode.starts_with("red")) {
    add_names(producer.operands.at(0), copies);
  }
  ResultUse use;
  for (std::size_t known = 0; known != copies.size();) {
    known = copies.size();
    for (const ptx::Instruction& each : function.instructions) {
      if (!reads(each, copies)) {
        continue;
      }
      if (each.opcode.starts_with("mov") || each.opcode.starts_with("cvt.")) {
        add_names(each.operands[0], copies);
      } else if (each.opcode.starts_with("setp")) {
        use.compared = true;
      } else if (!function.results.empty() && each.operands[0].name == function.results[0].name) {
        use.returned = true;
      } else if (each.opcode.starts_with("st.param") && calls_a_cast(function, each.scope)) {
        add_results_of_call(function, each.scope, copies);
      } else {
        use.otherwise = true;
      }
    }
  }
  return use;
}

}  // namespace labrun::sim
