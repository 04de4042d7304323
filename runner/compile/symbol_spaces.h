// Finds the declaration, and so the execution space, of a function or variable of the PTX.
#pragma once

#include <string_view>

#include "compile/code_graph.h"
#include "compile/outlined_file.h"

namespace labrun {

struct Definition {
  Space space = Space::either;
  // Both are null unless it is the student's, and was found.
  const OutlinedFile* file = nullptr;
  const Declaration* declaration = nullptr;  // For a lambda, the function around it.
  bool is_lambda = false;
  bool is_constant = false;  // A variable whose value a kernel may use, though not its address.

  int line() const;
  bool is_constexpr() const;
  bool holds(const OutlinedFile* in, int at_line) const;
};

Definition definition_of(std::string_view mangled, const CodeSymbol& symbol,
                         const Outlines& outlines);

// The function whose code was inlined at `place`, inside the function that starts at `caller`.
Definition inlined_at(CodePlace place, CodePlace caller, const Outlines& outlines);

// A function that the student declares and never defines.
Definition prototype_of(std::string_view mangled, const Outlines& outlines);

// One of labrun's stand-ins that nvcc has for the host alone.
bool is_host_library(const CodeSymbol& function);

// Whether the real one of those is constexpr in C++17.
bool is_constexpr_in_library(std::string_view mangled, const CodeSymbol& function);

}  // namespace labrun
