#include "sim/ops/row_check.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "sim/machine/access_groups.h"
#include "sim/ops/lanewise.h"

namespace labrun::sim {
namespace {

constexpr std::ptrdiff_t most_instructions_back = 200;

// The instruction of the same source line that gave a register its value, if there is one.
const ptx::Instruction* maker_of(Decoder& decoder, const std::string& name) {
  const ptx::Instruction& access = decoder.source();
  const ptx::Instruction* const start = decoder.symbols().function().instructions.data();
  const std::vector<Site>& sites = decoder.symbols().linker().program().site_of_location;
  for (const ptx::Instruction* each = &access;
       each != start && &access - each < most_instructions_back;) {
    --each;
    if (each->operands.size() == 3 && each->operands[0].name == name) {
      const bool is_on_line =
          each->location != ptx::Location::none && sites[each->location] == sites[access.location];
      return is_on_line ? each : nullptr;
    }
  }
  return nullptr;
}

// The stride, if this adds a scaled index to a pointer; else 0.
std::uint64_t stride_of(Decoder& decoder, const ptx::Instruction* sum) {
  if (sum == nullptr || sum->opcode != "add.s64" || sum->operands[2].name.empty()) {
    return 0;
  }
  const ptx::Instruction* const scaled = maker_of(decoder, sum->operands[2].name);
  if (scaled == nullptr || scaled->operands[2].kind != ptx::Operand::Kind::integer) {
    return 1;
  }
  const std::uint64_t factor = scaled->operands[2].value;
  return scaled->opcode == "shl.b64"      ? std::uint64_t{1} << factor % 64
         : scaled->opcode == "mul.lo.s64" ? factor
                                          : 1;
}

bool is_in_name(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

// The text after a leading [...]; all of it if there is none.
std::string_view after_subscript(std::string_view text) {
  int depth = 0;
  for (std::size_t at = text.find_first_not_of(' '); at < text.size(); ++at) {
    depth += text[at] == '[' ? 1 : text[at] == ']' ? -1 : 0;
    if (depth <= 0) {
      return text[at] == ']' && depth == 0 ? text.substr(at + 1) : text;
    }
  }
  return text;
}

// Whether the line has the name, and always as name[...][...] with no & before it.
bool only_indexes(std::string_view line, const std::string& name) {
  bool found = false;
  for (std::size_t at = line.find(name); at != std::string::npos; at = line.find(name, at + 1)) {
    const std::string_view before = line.substr(0, at);
    const std::string_view after = line.substr(at + name.size());
    if ((!before.empty() && is_in_name(before.back())) ||
        (!after.empty() && is_in_name(after[0]))) {
      continue;
    }
    const std::string_view sign = before.substr(0, before.find_last_not_of(" (") + 1);
    const std::string_view second = after_subscript(after);
    if ((sign.ends_with('&') && !sign.ends_with("&&")) || after_subscript(second) == second) {
      return false;
    }
    found = true;
  }
  return found;
}

}  // namespace

void check_row(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  const Row& within = warp.rows[instruction.operands[1]];
  const auto offset = static_cast<std::uint32_t>(instruction.offset);
  LaneMask outside = 0;
  for (unsigned lane = 0; lane < warp_size; ++lane) {
    outside |= lane_bit[lane] & (within[lane] + offset >= instruction.variant ? ~0U : 0U);
  }
  outside &= lanes & ~warp.marks.of(instruction.reads[1], lanes).lanes;
  Machine& machine = warp.machine;
  const Site site = warp.site(instruction);
  if (outside == 0 || !machine.checking() || !machine.is_new(FindingKind::out_of_bounds, site)) {
    return;
  }
  const unsigned lane = first_lane(outside);
  const auto bytes = static_cast<std::int32_t>(within[lane] + offset);
  const Object* const object =
      object_at(warp, read_lane(warp, instruction.reads[0], lane) + static_cast<Address>(bytes));
  if (object != nullptr && object->dimensions.size() > 1 &&
      instruction.variant == object->dimensions.back() * object->element_bytes &&
      only_indexes(machine.program->text_of(site), object->name)) {
    warp.fail(FindingKind::out_of_bounds, instruction, lane,
              fmt::format("uses {} as the last index of {}, but {}. That reaches into another "
                          "row. Check the index against the length of a row.",
                          bytes / static_cast<std::int32_t>(object->element_bytes), object->name,
                          object->extent(object->element_bytes)));
  }
}

void add_row_check(Decoder& decoder, std::size_t operand) {
  const Program& program = decoder.symbols().linker().program();
  const ptx::Instruction& access = decoder.source();
  if (program.optimised || decoder.symbols().linker().image().host ||
      access.location == ptx::Location::none || !access.guard.empty() ||
      std::ranges::count(program.text_of(program.site_of_location[access.location]), '[') < 2) {
    return;
  }
  const ptx::Operand& address = decoder.operand(operand);
  const ptx::Instruction* const last = maker_of(decoder, address.name);
  const std::uint64_t stride = stride_of(decoder, last);
  if (stride == 0) {
    return;
  }
  const std::uint64_t outer = stride_of(decoder, maker_of(decoder, last->operands[1].name));
  const bool has_column = outer > stride && stride == decoder.out.variant;
  const ptx::Operand row = has_column ? last->operands[1] : last->operands[0];
  const ptx::Operand column =
      has_column ? last->operands[2] : ptx::Operand{.kind = ptx::Operand::Kind::integer};
  if (has_column || (stride > decoder.out.variant && address.value >= stride)) {
    decoder.run_first(
        {.handler = check_row,
         .spread = Spread::handler,
         .counted = false,
         .variant = static_cast<std::uint32_t>(has_column ? outer : stride),
         .offset = address.value,
         .reads = {decoder.source_slot(row, ptx::b64), decoder.source_slot(column, ptx::b64)}});
  }
}

}  // namespace labrun::sim
