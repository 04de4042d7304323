// Rewrites what a host compiler accepts and NVRTC does not, in terms of include/labrun/statics.cuh.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "compile/edits.h"

namespace labrun {

// The name of what holds a rewritten global starts so, and goes on with the global's own.
inline constexpr std::string_view storage_prefix = "labrun_storage_";

// A global variable whose first value takes code to work out.
struct ComputedGlobal {
  std::string storage;
  std::string initialiser;  // An extern "C" function.
};

// An array whose size is no constant; `token` is in that size. False if no array is declared there.
bool rewrite_variable_array(const OutlinedFile& file, std::size_t token, Edits& edits);

// An assignment to the __constant__ variable `name`. False if that is no such variable.
bool rewrite_constant_write(const OutlinedFile& file, std::size_t name, Edits& edits);

// Both take the variable's name, and return false for a form that they do not know.
bool rewrite_static_local(const OutlinedFile& file, std::size_t name, Edits& edits);
bool rewrite_global(const OutlinedFile& file, std::size_t name, Edits& edits,
                    std::vector<ComputedGlobal>& globals);

// Has `solve` begin with these globals' initialisers.
void initialise_in(const Declaration& solve, const std::vector<ComputedGlobal>& globals,
                   Edits& edits);

}  // namespace labrun
