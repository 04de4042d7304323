// The two ways in which a runtime call or a memory access ends `solve`. Neither leaves this layer.
#pragma once

#include <fmt/core.h>

#include <string>
#include <utility>

#include "model/finding.h"

namespace labrun::runtime {

// A mistake of `solve`. It becomes a Finding at the line that is running.
struct Fault {
  FindingKind kind;
  std::string message;
};

// A step faulted, and the Device has the Finding.
struct DeviceStopped {};

template <typename... Values>
[[noreturn]] void fail(FindingKind kind, fmt::format_string<Values...> message,
                       Values&&... values) {
  throw Fault{kind, fmt::format(message, std::forward<Values>(values)...)};
}

}  // namespace labrun::runtime
