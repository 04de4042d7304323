// Turns one PTX instruction into an Instruction. The opcode table's entries drive it: each takes
// the modifiers that it knows and names the operands. A modifier left over refuses the instruction.
#pragma once

#include <initializer_list>
#include <optional>
#include <string_view>
#include <vector>

#include "sim/code/symbols.h"

namespace labrun::sim {

class Decoder {
 public:
  // Instructions that must run first, such as one that negates an operand, are added to `before`.
  Decoder(Symbols& symbols, const ptx::Instruction& source, std::vector<Instruction>& before);

  Instruction out;

  std::string_view opcode() const { return opcode_; }
  Symbols& symbols() { return symbols_; }
  const ptx::Instruction& source() const { return source_; }

  bool take(std::string_view modifier);
  // The position in `choices` of the first modifier that is among them.
  std::optional<std::uint32_t> take_any(std::initializer_list<std::string_view> choices);
  std::uint32_t take_one(std::initializer_list<std::string_view> choices);
  // Drops hints that change no value, by how they begin.
  void ignore(std::initializer_list<std::string_view> prefixes);
  ptx::Type take_type();
  ptx::Space take_space();
  // .rn and its kin, .ftz and .sat.
  void take_float_modifiers();

  std::size_t operand_count() const { return source_.operands.size(); }
  const ptx::Operand& operand(std::size_t index) const;
  // The members of a vector, list or pair; anything else is its own only member.
  std::vector<ptx::Operand> members(std::size_t index) const;

  Slot source_slot(const ptx::Operand& operand, ptx::Type type);
  Slot result_slot(const ptx::Operand& operand, ptx::Type type);
  void read(std::size_t index, ptx::Type type) {
    out.reads.push_back(source_slot(operand(index), type));
  }
  void write(std::size_t index, ptx::Type type) {
    out.writes.push_back(result_slot(operand(index), type));
  }
  // The same for each member of the operand. Both return how many it has.
  std::size_t read_members(std::size_t index, ptx::Type type);
  std::size_t write_members(std::size_t index, ptx::Type type);
  // Reads the base of [base+offset] in out.space, and sets out.offset.
  void read_address(std::size_t index);
  // For an instruction with several addresses: two reads, the base and then the offset. The base is
  // wide unless it is a shared address.
  void read_whole_address(std::size_t index, ptx::Space space);
  std::uint32_t constant(std::size_t index) const;

  // The usual form: the first operand is the result, and the others have the given types.
  void operands(ptx::Type result, std::initializer_list<ptx::Type> sources);

  void run_first(Instruction instruction) { before_.push_back(std::move(instruction)); }

  // A new register that holds the address of an entry of Image::locals, plus an offset.
  Slot local_address(std::uint32_t object, std::uint64_t offset);

  // Throws Unsupported unless the condition holds.
  void require(bool condition) const;
  void finish() const;

 private:
  Slot constant_slot(const ptx::Operand& operand, ptx::Type type);
  Slot named_slot(const ptx::Operand& operand, ptx::Type type);
  Slot address_of_parameter(const ptx::Operand& operand, const Register& rows);

  Symbols& symbols_;
  const ptx::Instruction& source_;
  std::vector<Instruction>& before_;
  std::string_view opcode_;
  std::vector<std::string_view> modifiers_;
};

}  // namespace labrun::sim
