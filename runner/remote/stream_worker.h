// `labrun worker`: answers the requests on standard input, on standard output.
#pragma once

#include <filesystem>
#include <optional>

#include "model/observation.h"

namespace labrun::remote {

// Ends the process when its input ends, even in the middle of a job, or when no request has come
// for `idle_seconds`. Call it with no other thread running.
[[noreturn]] void work_on_streams(const std::filesystem::path& course,
                                  std::optional<Backend> backend,
                                  std::optional<double> idle_seconds);

}  // namespace labrun::remote
