// Reads NVRTC's log: the errors and warnings of its C++ front end, and what ptxas says.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/hardware.h"

namespace labrun {

struct LoggedPlace {
  std::string path;
  int line = 0;
};

struct LoggedError {
  std::string text;
  // The error's own place, then the instantiations that led there, innermost first. Empty for an
  // error of ptxas.
  std::vector<LoggedPlace> places;
  std::optional<std::size_t> caret;  // The byte of the line that the error points at.
  std::string argument_types;        // Of a call that matches no function: "(int, float *)".
  int ptx_line = 0;
  int number = 0;         // Of a warning.
  bool is_fatal = false;  // The compiler stopped there, as it does at a missing header.
};

// The source lines that the log quotes are left out.
std::vector<LoggedError> errors_in(std::string_view log);

// Those of the front end, which all have a place.
std::vector<LoggedError> warnings_in(std::string_view log);

// From the report that ptxas writes when given -v.
std::vector<KernelResources> kernel_resources_in(std::string_view log);

// A kernel whose wgmma instructions ptxas could not leave running side by side.
struct SerialWgmma {
  std::string kernel;  // Its mangled name.
  std::string cause;   // In the words of ptxas.
};

std::vector<SerialWgmma> serial_wgmma_in(std::string_view log);

}  // namespace labrun
