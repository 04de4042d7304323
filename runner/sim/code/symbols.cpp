#include "sim/code/symbols.h"

#include <algorithm>

#include "sim/code/address_map.h"
#include "support/error.h"

namespace labrun::sim {
namespace {

constexpr std::size_t max_register_bytes = 64 << 10;
constexpr std::size_t max_local_bytes = 1 << 30;

bool declares(const ptx::Variable& variable, const std::string& name) {
  if (variable.range == 0) {
    return variable.name == name;
  }
  return name.size() > variable.name.size() && name.starts_with(variable.name) &&
         name.find_first_not_of("0123456789", variable.name.size()) == std::string::npos;
}

const ptx::Variable* find_in(const std::vector<ptx::Variable>& variables, const std::string& name) {
  const auto found =
      std::ranges::find_if(variables, [&](const auto& each) { return declares(each, name); });
  return found == variables.end() ? nullptr : &*found;
}

}  // namespace

Symbols::Symbols(Linker& linker, const ptx::Function& function)
    : linker_(linker), function_(function) {
  if (function.is_kernel) {
    return;
  }
  for (const auto* list : {&function.parameters, &function.results}) {
    for (const ptx::Variable& variable : *list) {
      register_index_[&variable][variable.name] = static_cast<std::uint32_t>(registers_.size());
      new_register(rows_for(variable.bytes), false);
      registers_.back().in_signature = true;
    }
  }
}

const ptx::Variable* Symbols::find_variable(const std::string& name, std::uint32_t scope) const {
  for (;; scope = function_.scopes[scope].parent) {
    if (const ptx::Variable* variable = find_in(function_.scopes[scope].variables, name)) {
      return variable;
    }
    if (scope == 0) {
      break;
    }
  }
  for (const auto* list : {&function_.parameters, &function_.results}) {
    if (const ptx::Variable* variable = find_in(*list, name)) {
      return variable;
    }
  }
  const Program& program = linker_.program();
  const auto global = program.variable_index.find(name);
  return global == program.variable_index.end() ? nullptr : program.variables[global->second];
}

std::optional<Register> Symbols::find_register(const std::string& name, std::uint32_t scope) {
  const ptx::Variable* variable = find_variable(name, scope);
  if (variable == nullptr ||
      (variable->space != ptx::Space::reg && variable->space != ptx::Space::param) ||
      (function_.is_kernel && variable == find_in(function_.parameters, name))) {
    return std::nullopt;
  }
  auto& index = register_index_[variable];
  if (!index.contains(name)) {
    new_register(rows_for(variable->bytes), variable->type.is_predicate());
    index[name] = static_cast<std::uint32_t>(registers_.size() - 1);
  }
  return registers_[index[name]];
}

Register Symbols::new_register(std::uint32_t rows, bool predicate) {
  if (rows > rows_for(max_register_bytes)) {
    throw Unsupported("The simulator cannot pass more than 64 KiB to a function by value.");
  }
  const auto row = static_cast<RowIndex>(first_provisional_row + owners_.size());
  owners_.insert(owners_.end(), rows, static_cast<std::uint32_t>(registers_.size()));
  return registers_.emplace_back(Register{row, rows, predicate});
}

std::vector<std::uint32_t> Symbols::branch_targets(const std::string& label,
                                                   std::uint32_t scope) const {
  const auto enclosing = [this](std::uint32_t from, const auto& has) -> const ptx::Scope* {
    while (from != 0 && !has(function_.scopes[from])) {
      from = function_.scopes[from].parent;
    }
    return has(function_.scopes[from]) ? &function_.scopes[from] : nullptr;
  };
  const ptx::Scope* table =
      enclosing(scope, [&](const ptx::Scope& each) { return each.branch_targets.contains(label); });
  std::vector<std::uint32_t> targets;
  for (const std::string& name :
       table != nullptr ? table->branch_targets.at(label) : std::vector{label}) {
    const ptx::Scope* home =
        enclosing(scope, [&](const ptx::Scope& each) { return each.labels.contains(name); });
    if (home == nullptr) {
      throw Unsupported("it has no label " + name);
    }
    targets.push_back(home->labels.at(name));
  }
  return targets;
}

std::optional<Address> Symbols::fixed_address(const std::string& name, std::uint32_t scope) {
  const ptx::Variable* variable = find_variable(name, scope);
  if (variable != nullptr && variable->space == ptx::Space::shared) {
    return linker_.shared_address(*variable);
  }
  if (variable != nullptr && function_.is_kernel &&
      variable == find_in(function_.parameters, name)) {
    const auto index = static_cast<std::size_t>(variable - function_.parameters.data());
    return address_of(arguments_id) + signature_of(function_).parameters[index].offset;
  }
  return linker_.program().address_of_symbol(name, linker_.image().host);
}

std::uint32_t Symbols::local_object(const ptx::Variable& variable) {
  Image& image = linker_.image();
  const auto [entry, is_new] = whole_locals_.emplace(&variable, image.locals.size());
  if (is_new) {
    const auto bytes = static_cast<std::uint32_t>(std::min(variable.bytes, max_local_bytes));
    image.locals.push_back({{"the thread's local variables", bytes}, image.frame_bytes});
    image.frame_bytes += (bytes + 15) / 16 * 16;
  }
  return entry->second;
}

std::uint32_t Symbols::local_object_at(const ptx::Variable& variable, std::uint64_t offset) {
  const std::uint32_t whole = local_object(variable);
  const auto [first, last] = linker_.program().debug_variables.equal_range(variable.name);
  // Where several variables start at one offset, only the largest is sure to cover the memory.
  const ptx::DebugVariable* declared = nullptr;
  for (auto each = first; each != last; ++each) {
    if (each->second->offset == offset &&
        (declared == nullptr || object_of(*each->second).bytes > object_of(*declared).bytes)) {
      declared = each->second;
    }
  }
  const Object object = declared != nullptr ? object_of(*declared) : Object{};
  if (object.bytes == 0 || offset + object.bytes > variable.bytes) {
    return whole;
  }
  std::vector<LocalObject>& locals = linker_.image().locals;
  const auto [entry, is_new] = declared_locals_.emplace(declared, locals.size());
  if (is_new) {
    locals.push_back({object, locals[whole].offset + declared->offset});
  }
  return entry->second;
}

const ptx::Variable* Symbols::frame() const {
  const auto& variables = function_.scopes[0].variables;
  const auto found = std::ranges::find_if(
      variables, [](const ptx::Variable& each) { return each.name.starts_with("__local_depot"); });
  return found == variables.end() ? nullptr : &*found;
}

}  // namespace labrun::sim
