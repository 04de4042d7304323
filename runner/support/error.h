// The exception for whatever stops labrun from judging: usage, the course, the machine, or one of
// labrun's own limits. A fault in a student's code is never an Error; it is a Finding.
#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <utility>

namespace labrun {

// Its text is shown to the user as it stands, so it names the cause and what to try.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;

  // With arguments, as fmt::format takes them. Without any, the text is not a format.
  template <class... Arguments>
  requires(sizeof...(Arguments) > 0) explicit Error(fmt::format_string<Arguments...> text,
                                                    Arguments&&... arguments)
      : runtime_error(fmt::format(text, std::forward<Arguments>(arguments)...)) {}
};

// Valid code that the simulator cannot run: an instruction that it lacks, or a job past its limits.
class Unsupported : public Error {
 public:
  using Error::Error;
};

}  // namespace labrun
