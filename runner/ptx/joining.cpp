#include "ptx/joining.h"

#include <algorithm>
#include <iterator>
#include <set>

namespace labrun::ptx {
namespace {

constexpr char separator = '@';  // No name in PTX has it.

// Calls `visit` with each variable that lies in memory.
template <class Visit>
void for_each_variable(Module& module, Visit visit) {
  std::ranges::for_each(module.variables, visit);
  for (Function& function : module.functions) {
    for (Scope& scope : function.scopes) {
      for (Variable& variable : scope.variables) {
        if (variable.space != Space::reg && variable.space != Space::param) {
          visit(variable);
        }
      }
    }
  }
}

class Renaming {
 public:
  Renaming(Module& module, std::size_t file) : file_(file) {
    for_each_variable(module, [&](const Variable& variable) { defined_.insert(variable.name); });
    for (const Function& function : module.functions) {
      if (!function.scopes.empty()) {
        defined_.insert(function.name);
      }
    }
  }

  void operator()(std::string& name) const {
    if (defined_.contains(name)) {
      name = joined_name(name, file_);
    }
  }

  void operator()(std::vector<Operand>& operands) const {
    for (Operand& operand : operands) {
      (*this)(operand.name);
      (*this)(operand.parts);
    }
  }

 private:
  std::size_t file_;
  std::set<std::string> defined_;
};

void rename_symbols(Module& module, std::size_t file) {
  const Renaming rename(module, file);
  for_each_variable(module, [&](Variable& variable) {
    rename(variable.name);
    for (Relocation& relocation : variable.relocations) {
      rename(relocation.symbol);
    }
  });
  for (Function& function : module.functions) {
    rename(function.name);
    for (Instruction& instruction : function.instructions) {
      rename(instruction.operands);
    }
  }
  for (DebugVariable& variable : module.debug_variables) {
    rename(variable.symbol);
  }
}

template <class Item>
void append(std::vector<Item>& whole, std::vector<Item>& part) {
  std::ranges::move(part, std::back_inserter(whole));
}

}  // namespace

void join(Module& whole, Module part, std::size_t file) {
  if (file == 0) {
    whole = std::move(part);
    return;
  }
  rename_symbols(part, file);
  const int files_before = whole.files.empty() ? 0 : whole.files.rbegin()->first + 1;
  const auto renumber = [&](std::uint32_t& location) {
    location += location == Location::none ? 0 : static_cast<std::uint32_t>(whole.locations.size());
  };
  for (const auto& [index, path] : part.files) {
    whole.files[files_before + index] = path;
  }
  for (Location& location : part.locations) {
    location.file += files_before;
    renumber(location.inlined_at);
  }
  for (Function& function : part.functions) {
    for (Instruction& instruction : function.instructions) {
      renumber(instruction.location);
    }
  }
  append(whole.variables, part.variables);
  append(whole.functions, part.functions);
  append(whole.locations, part.locations);
  append(whole.debug_variables, part.debug_variables);
}

std::string joined_name(std::string_view name, std::size_t file) {
  return file == 0 ? std::string(name) : std::string(name) + separator + std::to_string(file);
}

std::string_view name_before_joining(std::string_view name) {
  return name.substr(0, name.find(separator));
}

}  // namespace labrun::ptx
