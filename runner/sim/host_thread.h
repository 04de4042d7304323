// Interprets host code, which is `solve` and what it calls, on a single thread.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "model/finding.h"
#include "sim/machine/host_environment.h"
#include "sim/program.h"

namespace labrun::sim {

class HostThread {
 public:
  HostThread(std::shared_ptr<const Program> program, HostEnvironment& environment);
  ~HostThread();

  // Calls a function whose parameters are all scalars or pointers, given as their bits. An
  // overrun of its own memory, a failed assert or an exhausted budget ends it with a finding.
  void call(const std::string& function, std::span<const std::uint64_t> arguments,
            std::uint64_t instruction_budget);

  // Ends `call` once the current instruction is done.
  void stop();

  // The student's line that is running, or that made the calls which are.
  SourceLine where() const;

  // Whether the address points at the thread's stack, a variable of the module, or a function.
  static bool owns(Address address);

  // Access to the thread's own memory. Both return false if the range is not inside one object.
  bool read(Address from, std::span<std::byte> bytes) const;
  bool write(Address to, std::span<const std::byte> bytes);

  // The thread has its own copy of each variable of the module, as host code does under nvcc.
  // This gives the mangled name of the one that starts at `address`.
  std::optional<std::string> variable_at(Address address) const;

  // The kernel that a function pointer points at.
  std::optional<KernelSignature> kernel_at(Address address) const;

  std::vector<Finding> take_findings();
  std::string take_printed();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace labrun::sim
