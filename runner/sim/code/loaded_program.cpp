#include "sim/code/loaded_program.h"

#include <fmt/core.h>

#include <limits>
#include <sstream>

#include "ptx/joining.h"
#include "ptx/parser.h"
#include "sim/code/address_map.h"
#include "sim/code/array_shape.h"
#include "sim/code/linker.h"
#include "sim/code/machine_code.h"
#include "support/demangling.h"
#include "support/error.h"
#include "support/lines.h"

namespace labrun::sim {
namespace {

constexpr Address function_spacing = 16;

// A location's site is the innermost of the student's lines in its chain of inlined calls.
void find_sites(Program& program, const FileNamer& name_of) {
  std::map<int, std::string> files;
  for (const auto& [index, path] : program.module.files) {
    if (const std::optional<std::string> name = name_of(path)) {
      files[index] = *name;
    }
  }
  std::map<SourceLine, Site> known;
  program.sites.emplace_back();
  Site latest = 0;
  for (const ptx::Location& location : program.module.locations) {
    const auto file = files.find(location.file);
    if (file == files.end()) {
      latest = location.inlined_at == ptx::Location::none
                   ? Site{0}
                   : program.site_of_location[location.inlined_at];
    } else if (location.line != 0 && program.sites.size() < std::numeric_limits<Site>::max()) {
      // Line 0 marks code that the compiler made up, which stays with the line before it.
      const SourceLine line{.line = location.line, .file = file->second};
      const auto [entry, is_new] = known.emplace(line, static_cast<Site>(program.sites.size()));
      if (is_new) {
        program.sites.push_back(line);
      }
      latest = entry->second;
    }
    program.site_of_location.push_back(latest);
  }
}

void find_site_texts(Program& program, const std::map<std::string, std::string>& sources) {
  std::map<std::string, std::vector<std::string>> lines;
  for (const auto& [file, text] : sources) {
    std::istringstream stream(text);
    for (std::string line; std::getline(stream, line);) {
      lines[file].push_back(line);
    }
  }
  for (const SourceLine& site : program.sites) {
    const auto index = static_cast<std::size_t>(site.line - 1);
    program.site_texts.push_back(index < lines[site.file].size() ? lines[site.file][index] : "");
  }
}

void index_symbols(Program& program) {
  const auto add_variable = [&](const ptx::Variable& variable) {
    program.variable_index[variable.name] = static_cast<std::uint32_t>(program.variables.size());
    program.variables.push_back(&variable);
  };
  for (const ptx::Variable& variable : program.module.variables) {
    add_variable(variable);
  }
  for (const ptx::Function& function : program.module.functions) {
    if (!function.scopes.empty() || !program.functions.contains(function.name)) {
      program.functions[function.name] = &function;
    }
    for (const ptx::Scope& scope : function.scopes) {
      for (const ptx::Variable& variable : scope.variables) {
        if (variable.space == ptx::Space::global || variable.space == ptx::Space::constant) {
          add_variable(variable);
        }
      }
    }
  }
  for (const ptx::DebugVariable& variable : program.module.debug_variables) {
    program.debug_variables.emplace(variable.symbol, &variable);
  }
}

}  // namespace

Program::Program(const InstructionSet& set, const std::vector<CompiledFile>& files,
                 const FileNamer& name_of, const std::map<std::string, std::string>& sources)
    : instructions(set) {
  for (std::size_t index = 0; index < files.size(); ++index) {
    const auto [ptx, cubin] = files[index];
    ptx::Module part = ptx::parse(ptx);
    if (!cubin.empty()) {
      merged.merge(find_merged(part, cubin));
    }
    ptx::join(module, std::move(part), index);
    const std::string_view target = ptx.substr(std::min(ptx.find(".target"), ptx.size()));
    optimised = target.substr(0, target.find('\n')).find("debug") == std::string::npos;
  }
  index_symbols(*this);
  find_sites(*this, name_of);
  find_site_texts(*this, sources);
}

std::optional<KernelSignature> kernel_named(const Program& program, const std::string& name) {
  const auto found = program.functions.find(name);
  return found != program.functions.end() && found->second->is_kernel
             ? std::optional(signature_of(*found->second))
             : std::nullopt;
}

std::string line_text(const SourceLine& line) {
  return line.file.empty() ? fmt::format("line {}", line.line)
                           : fmt::format("line {} of {}", line.line, line.file);
}

std::string source_name(const std::string& mangled) {
  std::string name = demangled(ptx::name_before_joining(mangled));
  if (name.starts_with("void ")) {
    name.erase(0, 5);
  }
  name = replaced(name, "(anonymous namespace)::", "");
  // Drops a function's parameters, and the function around a static variable.
  int depth = 0;
  for (std::size_t at = name.size(); at-- > 0;) {
    if (depth == 0 && name.compare(at, 3, ")::") == 0) {
      return name.substr(at + 3);
    }
    depth += name[at] == ')' || name[at] == '>' ? 1 : name[at] == '(' || name[at] == '<' ? -1 : 0;
    if (depth == 0 && name[at] == '(') {
      return name.substr(0, at);
    }
  }
  return name;
}

const Image& Program::image(const std::string& entry) const {
  if (const auto known = images.find(entry); known != images.end()) {
    return known->second;
  }
  const auto function = functions.find(entry);
  if (function == functions.end() || function->second->scopes.empty()) {
    throw Unsupported("The compiled file has no function {}.", source_name(entry));
  }
  return images.emplace(entry, link(*this, *function->second)).first->second;
}

std::optional<Address> Program::address_of_symbol(const std::string& name, bool host) const {
  if (const auto variable = variable_index.find(name); variable != variable_index.end()) {
    return address_of((first_variable_id + variable->second) | (host ? host_bit : 0));
  }
  if (const auto function = functions.find(name); function != functions.end()) {
    return address_of(functions_id) +
           function_spacing * static_cast<Address>(function->second - module.functions.data());
  }
  return std::nullopt;
}

const ptx::Function* Program::function_at(Address address) const {
  const Address offset = address - address_of(functions_id);
  const bool valid =
      offset % function_spacing == 0 && offset / function_spacing < module.functions.size();
  return valid ? &module.functions[offset / function_spacing] : nullptr;
}

Object Program::describe(const ptx::Variable& variable) const {
  const auto debug = debug_variables.find(variable.name);
  Object object = debug != debug_variables.end() ? object_of(*debug->second)
                                                 : Object{source_name(variable.name)};
  object.name = object.name.starts_with("_Z") ? source_name(object.name) : object.name;
  object.bytes = static_cast<std::uint32_t>(variable.bytes);
  if (variable.space == ptx::Space::shared && debug == debug_variables.end()) {
    infer_shape(module, variable.name, object);
  }
  return object;
}

KernelSignature signature_of(const ptx::Function& kernel) {
  KernelSignature signature{
      .name = kernel.name, .max_threads = kernel.max_threads, .cluster = kernel.cluster};
  for (const ptx::Variable& parameter : kernel.parameters) {
    const std::uint32_t alignment = parameter.alignment;
    const std::uint32_t offset = (signature.argument_bytes + alignment - 1) / alignment * alignment;
    signature.parameters.push_back({offset, static_cast<std::uint32_t>(parameter.bytes)});
    signature.argument_bytes = offset + signature.parameters.back().bytes;
  }
  return signature;
}

Object object_of(const ptx::DebugVariable& variable) {
  Object object{variable.name, variable.element_bytes, variable.element_bytes, variable.dimensions,
                variable.dimensions.empty()};
  for (const std::uint32_t length : variable.dimensions) {
    object.bytes *= length;
  }
  return object;
}

}  // namespace labrun::sim
