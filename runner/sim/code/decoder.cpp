#include "sim/code/decoder.h"

#include <algorithm>

#include "support/error.h"

namespace labrun::sim {

using Kind = ptx::Operand::Kind;

Decoder::Decoder(Symbols& symbols, const ptx::Instruction& source, std::vector<Instruction>& before)
    : symbols_(symbols), source_(source), before_(before) {
  std::string_view rest = source.opcode;
  opcode_ = rest.substr(0, rest.find('.'));
  for (rest.remove_prefix(opcode_.size()); !rest.empty();
       rest.remove_prefix(modifiers_.back().size())) {
    rest.remove_prefix(1);
    modifiers_.push_back(rest.substr(0, rest.find('.')));
  }
}

bool Decoder::take(std::string_view modifier) {
  return take_any({modifier}).has_value();
}

std::optional<std::uint32_t> Decoder::take_any(std::initializer_list<std::string_view> choices) {
  const auto found = std::ranges::find_first_of(modifiers_, choices);
  if (found == modifiers_.end()) {
    return std::nullopt;
  }
  const auto choice = std::ranges::find(choices, *found) - choices.begin();
  modifiers_.erase(found);
  return static_cast<std::uint32_t>(choice);
}

std::uint32_t Decoder::take_one(std::initializer_list<std::string_view> choices) {
  const std::optional<std::uint32_t> choice = take_any(choices);
  require(choice.has_value());
  return *choice;
}

void Decoder::ignore(std::initializer_list<std::string_view> prefixes) {
  for (const std::string_view prefix : prefixes) {
    std::erase_if(modifiers_, [&](std::string_view each) { return each.starts_with(prefix); });
  }
}

ptx::Type Decoder::take_type() {
  const auto found =
      std::ranges::find_if(modifiers_, [](auto each) { return ptx::type_named(each).has_value(); });
  require(found != modifiers_.end());
  const ptx::Type type = *ptx::type_named(*found);
  modifiers_.erase(found);
  require(type.bytes() <= 8);
  return type;
}

ptx::Space Decoder::take_space() {
  using enum ptx::Space;
  static constexpr std::array spaces{global,   shared, shared, shared, local,
                                     constant, param,  param,  param};
  const auto choice = take_any({"global", "shared", "shared::cta", "shared::cluster", "local",
                                "const", "param", "param::entry", "param::func"});
  return choice ? spaces.at(*choice) : generic;
}

void Decoder::take_float_modifiers() {
  out.rounding = static_cast<Rounding>(take_any({"rn", "rz", "rm", "rp", "rna"}).value_or(0));
  out.flush_to_zero = take("ftz");
  out.saturate = take("sat");
}

const ptx::Operand& Decoder::operand(std::size_t index) const {
  require(index < operand_count());
  return source_.operands[index];
}

std::vector<ptx::Operand> Decoder::members(std::size_t index) const {
  const ptx::Operand& whole = operand(index);
  return whole.kind >= Kind::vector ? whole.parts : std::vector{whole};
}

Slot Decoder::constant_slot(const ptx::Operand& operand, ptx::Type type) {
  std::uint64_t bits = operand.value;
  if (type.is_predicate()) {
    bits = bits != 0 ? all_lanes : 0;
  } else if (type == ptx::f32 || type == ptx::f64) {
    const double value =
        operand.kind == Kind::integer   ? static_cast<double>(static_cast<std::int64_t>(bits))
        : operand.kind == Kind::float32 ? std::bit_cast<float>(static_cast<std::uint32_t>(bits))
                                        : std::bit_cast<double>(bits);
    if (type == ptx::f64) {
      bits = std::bit_cast<std::uint64_t>(value);
    } else if (operand.kind != Kind::float32) {
      bits = std::bit_cast<std::uint32_t>(static_cast<float>(value));
    }
  }
  Slot slot = symbols_.linker().constant(bits, type.bytes() == 8);
  slot.predicate = type.is_predicate();
  return slot;
}

Slot Decoder::local_address(std::uint32_t object, std::uint64_t offset) {
  const Slot slot{.row = symbols_.new_register(2, false).row, .wide = true};
  before_.push_back({.handler = symbols_.instructions().take_local_address,
                     .counted = false,
                     .variant = object,
                     .offset = offset,
                     .writes = {slot}});
  return slot;
}

// Parameters live in rows, which have no address, so this gives that of a copy in local memory.
Slot Decoder::address_of_parameter(const ptx::Operand& operand, const Register& rows) {
  require(rows.in_signature);
  const std::uint32_t object =
      symbols_.local_object(*symbols_.find_variable(operand.name, source_.scope));
  const Slot start = local_address(object, 0);
  symbols_.linker().image().locals[object].object.bytes = 4 * rows.rows;
  for (std::uint32_t row = 0; row < rows.rows; ++row) {
    before_.push_back({.handler = symbols_.instructions().store,
                       .spread = Spread::handler,
                       .variant = 4,
                       .offset = 4 * row,
                       .reads = {start, Slot{rows.row + row}}});
  }
  return local_address(object, operand.value);
}

Slot Decoder::named_slot(const ptx::Operand& operand, ptx::Type type) {
  const ptx::Variable* variable = symbols_.find_variable(operand.name, source_.scope);
  if (const std::optional<Register> found = symbols_.find_register(operand.name, source_.scope)) {
    if (variable->space == ptx::Space::param) {
      return address_of_parameter(operand, *found);
    }
    require(operand.value == 0 && found->rows >= rows_for(type.bytes()) &&
            found->predicate == type.is_predicate());
    return {found->row, type.bytes() == 8, found->predicate};
  }
  if (variable != nullptr && variable->space == ptx::Space::local) {
    return local_address(symbols_.local_object(*variable), operand.value);
  }
  if (variable != nullptr && variable->managed && symbols_.linker().image().host) {
    require(operand.value == 0);
    return symbols_.linker().managed_address(*variable);
  }
  if (const std::optional<Address> address = symbols_.fixed_address(operand.name, source_.scope)) {
    return symbols_.linker().constant(*address + operand.value, type.bytes() == 8);
  }
  const std::optional<Slot> special = symbols_.linker().special(operand.name);
  if (!special) {
    throw Unsupported("it lacks " + operand.name);
  }
  require(special->wide || type.bytes() < 8);
  return *special;
}

Slot Decoder::source_slot(const ptx::Operand& operand, ptx::Type type) {
  if (operand.kind == Kind::vector && operand.parts.size() == 1) {
    return source_slot(operand.parts[0], type);
  }
  require(operand.kind < Kind::address);
  const Slot slot =
      operand.kind == Kind::name ? named_slot(operand, type) : constant_slot(operand, type);
  if (!operand.negated) {
    return slot;
  }
  const Slot negated{.row = symbols_.new_register(1, true).row, .predicate = true};
  before_.push_back({.handler = symbols_.instructions().negate_predicate,
                     .counted = false,
                     .reads = {slot},
                     .writes = {negated}});
  return negated;
}

// The slot is as wide as the register, which loads and conversions allow to be wider than the type.
Slot Decoder::result_slot(const ptx::Operand& operand, ptx::Type type) {
  const std::optional<Register> found =
      operand.name == "_" ? symbols_.new_register(rows_for(type.bytes()), type.is_predicate())
                          : symbols_.find_register(operand.name, source_.scope);
  require(found && found->rows >= rows_for(type.bytes()) &&
          found->predicate == type.is_predicate());
  return {found->row, found->rows == 2, found->predicate};
}

std::size_t Decoder::read_members(std::size_t index, ptx::Type type) {
  const std::vector<ptx::Operand> all = members(index);
  for (const ptx::Operand& member : all) {
    out.reads.push_back(source_slot(member, type));
  }
  return all.size();
}

std::size_t Decoder::write_members(std::size_t index, ptx::Type type) {
  const std::vector<ptx::Operand> all = members(index);
  for (const ptx::Operand& member : all) {
    out.writes.push_back(result_slot(member, type));
  }
  return all.size();
}

void Decoder::read_address(std::size_t index) {
  const ptx::Operand& address = operand(index);
  require(address.kind == Kind::address && address.parts.empty());
  out.offset = address.value;
  const ptx::Variable* variable = symbols_.find_variable(address.name, source_.scope);
  if (variable != nullptr && variable->space == ptx::Space::shared) {
    out.space = ptx::Space::shared;
  }
  const ptx::Operand base{.kind = address.name.empty() ? Kind::integer : Kind::name,
                          .name = address.name};
  out.reads.push_back(source_slot(base, out.space == ptx::Space::shared ? ptx::b32 : ptx::b64));
}

void Decoder::read_whole_address(std::size_t index, ptx::Space space) {
  const ptx::Operand& address = operand(index);
  require(address.kind == Kind::address);
  const ptx::Variable* variable = symbols_.find_variable(address.name, source_.scope);
  const bool is_shared =
      space == ptx::Space::shared || (variable != nullptr && variable->space == ptx::Space::shared);
  out.reads.push_back(
      source_slot({.kind = address.name.empty() ? Kind::integer : Kind::name, .name = address.name},
                  is_shared ? ptx::b32 : ptx::b64));
  out.reads.push_back(symbols_.linker().constant(address.value, true));
}

std::uint32_t Decoder::constant(std::size_t index) const {
  require(operand(index).kind == Kind::integer);
  return static_cast<std::uint32_t>(operand(index).value);
}

void Decoder::operands(ptx::Type result, std::initializer_list<ptx::Type> sources) {
  require(operand_count() == sources.size() + 1);
  write(0, result);
  std::size_t index = 1;
  for (const ptx::Type type : sources) {
    read(index++, type);
  }
}

void Decoder::require(bool condition) const {
  if (!condition) {
    throw Unsupported("");
  }
}

void Decoder::finish() const {
  require(modifiers_.empty() && out.handler != nullptr);
}

}  // namespace labrun::sim
