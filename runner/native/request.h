// What `labrun run` is asked to do.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/observation.h"

namespace labrun::native {

struct RunRequest {
  std::vector<std::string> files;  // As they were typed.
  std::vector<std::string> include_folders;
  std::vector<std::string> macros;  // NAME, or NAME=VALUE.
  std::vector<std::string> arguments;
  std::optional<Backend> backend;
  bool profiles = false;
};

}  // namespace labrun::native
