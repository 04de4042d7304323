// A grader's reference as the student edition has it: PTX in place of source, so that it runs on
// the simulator and on any card, and is no file that can be handed in.
#pragma once

#include <string>
#include <string_view>

#include "compile/compiler.h"
#include "course/problem.h"

namespace labrun {

inline constexpr std::string_view compiled_reference_extension = ".compiled";

bool is_compiled_reference(const std::filesystem::path& file);

// The text of such a file, for a problem whose reference is source or is compiled already.
std::string compile_reference(const Problem& problem);

struct CompiledReference {
  Compilation interpreted;  // As Build::trusted gives it.
  int architecture = 0;     // The oldest that the kernels run on.
  std::string kernels;      // PTX without the lines that name its version and its target.

  // A source whose optimised build is those kernels. So the user's own toolkit assembles them for
  // the user's own card, and no driver meets PTX that is newer than itself.
  Source carrier() const;
};

// Throws Error if it is damaged, or of a later format.
CompiledReference read_compiled_reference(const Source& file);

}  // namespace labrun
