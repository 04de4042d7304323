// One compile, running in a child process while the check gets on with other things.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "compile/compiler.h"
#include "execute/messages.h"
#include "support/child.h"

namespace labrun {

inline constexpr Limits compile_limits{.cpu_seconds = 15, .memory_bytes = std::size_t{1} << 30};

// A student's source is compiled afresh, and may be rejected. The course's is cached, and must
// compile.
enum class Author { student, course };

class CompileJob {
 public:
  CompileJob(const CompileRequest& request, Author author, Limits limits = compile_limits);

  // Waits for it. A compile that runs past its limits has a compile_error that says so.
  const Compilation& result();

 private:
  Compilation receive();

  std::string file_;
  Limits limits_;
  std::string cache_key_;  // Empty for a student's source.
  std::optional<Child> child_;
  Compilation result_;
};

// The cubin of a file in gpu/kernels. Throws Error if the toolkit cannot compile for the card.
std::string own_cubin(std::string_view file, int architecture);

}  // namespace labrun
