#include "ptx/parser.h"

#include <bit>

#include "framework/catch.h"
#include "support/error.h"
#include "support/files.h"

namespace labrun::ptx {
namespace {

std::string fixture() {
  return read_file(LABRUN_SOURCE_DIR "/tests/ptx/fixtures/module.ptx");
}

TEST_CASE("variables keep their sizes, initial bytes and relocations") {
  const std::vector<Variable> variables = parse(fixture()).variables;
  REQUIRE(variables.size() == 4);
  CHECK(variables[0].bytes == 16);
  CHECK(variables[0].initial.at(4) == std::byte{2});
  CHECK(variables[1].relocations.at(0).addend == 4);
  CHECK(variables[2].relocations.at(1).first_byte == 1);
  CHECK(variables[3].space == Space::shared);
  CHECK(variables[3].bytes == 0);
}

TEST_CASE("a function has its parameters, scopes and operands") {
  const Function kernel = parse(fixture()).functions.at(1);
  CHECK(kernel.max_threads == 128);
  CHECK(kernel.parameters.at(0).alignment == 8);
  CHECK(kernel.scopes.at(0).labels.at("again") == 0);
  CHECK(kernel.scopes.at(1).variables.at(0).type == b16);
  const Instruction& load = kernel.instructions.at(0);
  CHECK(load.opcode == "ld.global.L1::no_allocate.v2.f32");
  CHECK(load.guard_negated);
  CHECK(static_cast<std::int64_t>(load.operands.at(1).value) == -8);
  const std::vector<Operand>& operands = kernel.instructions.at(1).operands;
  CHECK(operands.at(0).parts.at(1).name == "%p2");
  CHECK(operands.at(2).value == 31);
  CHECK(std::bit_cast<double>(operands.at(4).value) == 0.15);
}

TEST_CASE("locations chain back to the student's line, and debug variables have shapes") {
  const Module module = parse(fixture());
  const Location& innermost =
      module.locations.at(module.functions.at(1).instructions.at(0).location);
  CHECK(module.locations.at(module.locations.at(innermost.inlined_at).inlined_at).line == 7);
  CHECK(module.files.at(1) == "/student/café.cu");
  const DebugVariable& variable = module.debug_variables.at(0);
  CHECK(variable.name == "q");
  CHECK(variable.offset == 8);
  CHECK(variable.element_bytes == 2);
  CHECK(variable.dimensions == std::vector<std::uint32_t>{2, 3});
}

TEST_CASE("text that is not PTX is refused with its line") {
  CHECK_THROWS_WITH(
      parse(".version 8.4\nhello"),
      "The simulator cannot read line 2 of the PTX: it expected a declaration at 'hello'.");
  CHECK_THROWS_AS(parse(".entry k() { mov " + std::string(1000, '{')), Unsupported);
  CHECK_THROWS_AS(parse(".global .b8 x[4000000000][4000000000];"), Unsupported);
}

}  // namespace
}  // namespace labrun::ptx
