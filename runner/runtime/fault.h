// The two ways in which a runtime call or a memory access fails. They end `solve`. A whole program
// gets CUDA's error instead, and goes on.
#pragma once

#include <driver_types.h>
#include <fmt/core.h>

#include <string>
#include <utility>

#include "model/finding.h"

namespace labrun::runtime {

// A mistake of host code. It becomes a Finding at the line that is running.
struct Fault {
  FindingKind kind;
  std::string message;
  cudaError_t error = cudaErrorInvalidValue;  // What CUDA's call returns. It cannot see a race.
};

// A step faulted, and the Device has the Finding.
struct DeviceStopped {};

template <cudaError_t error = cudaErrorInvalidValue, typename... Values>
[[noreturn]] void fail(FindingKind kind, fmt::format_string<Values...> message,
                       Values&&... values) {
  throw Fault{kind, fmt::format(message, std::forward<Values>(values)...),
              kind == FindingKind::race ? cudaSuccess : error};
}

}  // namespace labrun::runtime
