// Interprets host code, which is `solve` and what it calls, on a single thread.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sim/host_code.h"
#include "sim/machine/host_environment.h"
#include "sim/program.h"

namespace labrun::sim {

class Observer;

class HostThread final : public HostCode {
 public:
  HostThread(std::shared_ptr<const Program> program, HostEnvironment& environment);
  ~HostThread() override;

  void attach(Observer& observer);

  // Calls a function with the bits of its parameters, each in as many words as it fills. An
  // overrun of its own memory, a failed assert or an exhausted budget ends it with a finding.
  void call(const std::string& function, std::span<const std::uint64_t> arguments,
            std::uint64_t instruction_budget);

  // Ends `call` once the current instruction is done.
  void stop();

  SourceLine where() const override;
  // Its own are its stack, its copies of the module's variables, and the functions.
  bool owns(Address address) const override;
  bool read(Address from, std::span<std::byte> bytes) const override;
  bool write(Address to, std::span<const std::byte> bytes) override;
  std::optional<std::string> variable_at(Address address) const override;
  std::optional<KernelSignature> kernel_at(Address address) const override;

  std::vector<Finding> take_findings();
  std::string take_printed() override;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace labrun::sim
