// Resolves the names inside one function: registers, parameters, variables and labels.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "sim/code/linker.h"

namespace labrun::sim {

// While a function is being lowered its registers have provisional rows, counted from here.
inline constexpr RowIndex first_provisional_row = 1U << 30;

// A register, or a .param variable of a call, which is kept in rows too.
struct Register {
  RowIndex row = 0;  // Provisional.
  std::uint32_t rows = 1;
  bool predicate = false;
  bool in_signature = false;  // A parameter or result of the function itself.
};

class Symbols {
 public:
  Symbols(Linker& linker, const ptx::Function& function);

  Linker& linker() { return linker_; }
  const InstructionSet& instructions() const { return linker_.program().instructions; }
  const ptx::Function& function() const { return function_; }
  const std::vector<Register>& registers() const { return registers_; }

  // The index in registers() of the one that a provisional row belongs to.
  std::uint32_t owner(RowIndex row) const { return owners_[row - first_provisional_row]; }

  const ptx::Variable* find_variable(const std::string& name, std::uint32_t scope) const;
  std::optional<Register> find_register(const std::string& name, std::uint32_t scope);
  Register new_register(std::uint32_t rows, bool predicate);

  // Where a branch to `label` can go: one instruction, or several for a table of targets.
  std::vector<std::uint32_t> branch_targets(const std::string& label, std::uint32_t scope) const;

  // The address of a variable or function that is the same for every thread, in its own space.
  std::optional<Address> fixed_address(const std::string& name, std::uint32_t scope);

  // The index in Image::locals of a whole local variable, or of the part of it that the source
  // declared at `offset`.
  std::uint32_t local_object(const ptx::Variable& variable);
  std::uint32_t local_object_at(const ptx::Variable& variable, std::uint64_t offset);

  // The variable that %SP points at.
  const ptx::Variable* frame() const;

 private:
  Linker& linker_;
  const ptx::Function& function_;
  std::vector<Register> registers_;
  std::vector<std::uint32_t> owners_;
  std::map<const ptx::Variable*, std::unordered_map<std::string, std::uint32_t>> register_index_;
  std::map<const ptx::Variable*, std::uint32_t> whole_locals_;
  std::map<const ptx::DebugVariable*, std::uint32_t> declared_locals_;
};

}  // namespace labrun::sim
