#include "compile/symbol_spaces.h"

#include <algorithm>
#include <span>

#include "compile/folded_constants.h"
#include "compile/host_constructs.h"
#include "compile/mangled_names.h"
#include "compile/scanning.h"

namespace labrun {
namespace {

// The stand-ins whose functions nvcc lets a kernel call.
bool is_for_kernels_too(std::string_view path) {
  return is_among(path, {"/labrun/math.cuh", "/labrun/builtins.cuh", "/labrun/left_out.cuh"});
}

bool spans(const OutlinedFile& file, const Declaration& declaration, int line) {
  return file.line_of(declaration.first) <= line && line <= file.line_of(declaration.last);
}

template <class Visit>
void for_each_named(std::string_view name, const Outlines& outlines, const Visit& visit) {
  for (const OutlinedFile& file : outlines.files) {
    for (const Declaration& declaration : file.declarations) {
      for (const std::size_t token : declaration.names) {
        if (file.text_at(token) == name) {
          visit(file, declaration, token);
        }
      }
    }
  }
}

// nvcc joins the marks of a prototype with those of the definition. Which overload a prototype
// belongs to is not known here, so any that disagrees leaves the matter open.
Space space_with_prototypes(const OutlinedFile& file, const Declaration& function,
                            const Outlines& outlines) {
  const Space own = file.space_of(function);
  const bool is_specialised =
      file.text_at(function.first) == "template" && file.text_at(function.first + 2) == ">";
  bool agree = true;
  for_each_named(file.text_at(function.name), outlines,
                 [&](const OutlinedFile& other_file, const Declaration& other, std::size_t) {
                   const bool counts = other.kind == DeclarationKind::function &&
                                       (is_specialised || !other.is_definition());
                   agree = agree && (!counts || other_file.space_of(other) == own);
                 });
  return agree ? own : Space::either;
}

// A lambda, or a member of a local class, is where the function around it is unless it is marked.
Definition inside_function(const OutlinedFile& file, int line, const Outlines& outlines) {
  Definition found;
  for (const Declaration& around : file.declarations) {
    if (!around.is_definition() || !spans(file, around, line)) {
      continue;
    }
    if (found.declaration != nullptr) {
      return {};
    }
    const std::size_t first = std::max(around.body, file.statement_start(file.token_at(line)));
    const bool is_marked = file.has_marks(first, std::min(around.last, file.token_at(line + 1)));
    found = {is_marked ? Space::either : space_with_prototypes(file, around, outlines), &file,
             &around, true};
  }
  return found;
}

Definition function_definition(std::string_view mangled, const CodeSymbol& function,
                               const Outlines& outlines) {
  const OutlinedFile* file = outlines.at(function.start.path);
  if (file == nullptr) {
    return {};
  }
  if (mangled.starts_with("_ZZ")) {
    return inside_function(*file, function.start.line, outlines);
  }
  const std::string name = bare_name(mangled);
  Definition found;
  for (const Declaration& candidate : file->declarations) {
    if (!candidate.is_definition() || !spans(*file, candidate, function.start.line)) {
      continue;
    }
    const std::string tilde = file->text_at(candidate.name - 1) == "~" ? "~" : "";
    if (tilde + std::string(file->text_at(candidate.name)) != name) {
      continue;
    }
    const Space space = space_with_prototypes(*file, candidate, outlines);
    found = {found.declaration == nullptr || found.space == space ? space : Space::either, file,
             &candidate};
  }
  return found;
}

bool is_constexpr(const OutlinedFile& file, const Declaration& variable) {
  return is_marked(file.tokens, variable, "constexpr") ||
         is_marked(file.tokens, variable, folded_const);
}

// nvcc lets a kernel use the value of a constant, unless it is an array or a pointer.
bool is_plain_constant(const OutlinedFile& file, const Declaration& variable, std::size_t name) {
  const bool is_constant =
      is_marked(file.tokens, variable, "const") || is_constexpr(file, variable);
  const auto is_pointer = [&] {
    return file.text_at(name - 1) == "*" || file.text_at(name - 2) == "*";
  };
  return is_constant && file.text_at(name + 1) != "[" && !is_pointer();
}

Definition variable_definition(std::string_view mangled, const CodeSymbol& symbol,
                               const Outlines& outlines) {
  const std::string name = bare_name(mangled);
  Definition found;
  for_each_named(
      name, outlines,
      [&](const OutlinedFile& file, const Declaration& variable, std::size_t token) {
        if ((variable.is_member && !is_marked(file.tokens, variable, "static")) ||
            variable.is_definition() ||
            is_among(file.text_at(token - 1), {"struct", "class", "union", "enum"})) {
          return;
        }
        Space space = file.space_of(variable);
        const bool is_constant =
            !name.starts_with(storage_prefix) && is_plain_constant(file, variable, token);
        // The compiler puts these values wherever nvcc allows them, so the PTX names one only where
        // nvcc needs its address. Any other constant may just be read.
        const bool is_folded = symbol.is_integer || is_constexpr(file, variable);
        if (space == Space::host && is_constant && !is_folded) {
          space = Space::either;
        }
        found = {found.declaration == nullptr || found.space == space ? space : Space::either,
                 &file, &variable, false, is_constant};
      });
  return found;
}

}  // namespace

int Definition::line() const {
  return file->line_of(declaration->kind == DeclarationKind::function ? declaration->name
                                                                      : declaration->first);
}

Definition definition_of(std::string_view mangled, const CodeSymbol& symbol,
                         const Outlines& outlines) {
  if (!symbol.is_variable()) {
    Definition function = function_definition(mangled, symbol, outlines);
    function.space = symbol.kind == CodeSymbol::Kind::kernel ? Space::device : function.space;
    return function;
  }
  // A function's own statics, and the tables and first values that the compiler makes up.
  const bool is_undeclared =
      is_among(mangled.substr(0, 3), {"_ZZ", "_ZT", "_ZG"}) || scanning::has(mangled, "$");
  if (symbol.kind == CodeSymbol::Kind::managed || is_undeclared) {
    return {};
  }
  Definition variable = variable_definition(mangled, symbol, outlines);
  variable.space = symbol.kind == CodeSymbol::Kind::global ? variable.space : Space::device;
  return variable;
}

Definition inlined_at(CodePlace place, CodePlace caller, const Outlines& outlines) {
  const OutlinedFile* file = outlines.at(place.path);
  Definition found;
  if (file == nullptr) {
    return found;
  }
  for (const Declaration& candidate : file->declarations) {
    if (!candidate.is_definition() || !spans(*file, candidate, place.line)) {
      continue;
    }
    const bool is_caller = place.path == caller.path && spans(*file, candidate, caller.line);
    // What a class does for itself, such as set its members, may share a line with a function.
    const bool can_be_inlined =
        !candidate.is_member || is_marked(file->tokens, candidate, "__forceinline__");
    if (is_caller || !can_be_inlined || found.declaration != nullptr) {
      return {};
    }
    found = {space_with_prototypes(*file, candidate, outlines), file, &candidate};
  }
  return found;
}

Definition prototype_of(std::string_view mangled, const Outlines& outlines) {
  Definition found;
  for_each_named(
      bare_name(mangled), outlines,
      [&](const OutlinedFile& file, const Declaration& declaration, std::size_t) {
        if (declaration.kind == DeclarationKind::function && !declaration.is_definition()) {
          found = {file.space_of(declaration), &file, &declaration};
        }
      });
  return found;
}

bool Definition::holds(const OutlinedFile* in, int at_line) const {
  return declaration != nullptr && in == file && spans(*file, *declaration, at_line);
}

bool Definition::is_constexpr() const {
  return declaration != nullptr && !is_lambda && declaration->is_definition() &&
         is_marked(file->tokens, *declaration, "constexpr");
}

bool is_constexpr_in_library(std::string_view mangled, const CodeSymbol& function) {
  const std::string name = bare_name(mangled);
  const std::string_view file = scanning::between(function.start.path, "/labrun/", ".cuh");
  if (file == "algorithm") {
    return is_among(name, {"min", "max", "clamp", "min_element", "max_element", "gcd", "lcm",
                           "begin", "end", "size", "operator"});
  }
  return (is_among(file, {"host_math", "limits", "type_traits", "tuple", "optional"}) ||
          scanning::has(mangled, "St5array")) &&
         !is_among(name, {"swap", "exchange", "fill"});
}

bool is_host_library(const CodeSymbol& function) {
  return function.start.path.starts_with("/labrun/") && !is_for_kernels_too(function.start.path);
}

}  // namespace labrun
