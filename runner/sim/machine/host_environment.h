// What host code, which is `solve` and what it calls, asks of the world around it.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/plan.h"

namespace labrun::sim {

// A call of a function that the PTX declares and does not define.
struct ExternalCall {
  std::string_view name;
  std::vector<std::vector<std::byte>> arguments;
  std::vector<std::byte> result;  // Already of the right size, and zeroed.
};

// The world outside the thread. Any of these may call HostThread::stop.
class HostEnvironment {
 public:
  virtual ~HostEnvironment() = default;

  // printf and assert never come here: the thread handles them itself.
  virtual void call(ExternalCall& call) = 0;

  // Accesses to anything but the thread's own stack and the module's variables.
  virtual void load(Address from, std::span<std::byte> bytes) = 0;
  virtual void store(Address to, std::span<const std::byte> bytes) = 0;

  // Where the __managed__ variable of this mangled name lies: the thread has no copy of those.
  virtual Address managed_variable(const std::string& name) = 0;
};

}  // namespace labrun::sim
