// Host code as the CUDA runtime sees it: `solve` in the interpreter, or a program that runs
// natively.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "model/finding.h"
#include "sim/code/program.h"

namespace labrun::sim {

class HostCode {
 public:
  virtual ~HostCode() = default;

  // The user's line that is running, or that made the calls which are.
  virtual SourceLine where() const = 0;

  // Whether the address is in its own memory, and so in nothing that the runtime has allocated.
  virtual bool owns(Address address) const = 0;

  // Access to its own memory. Both return false if the range is seen not to be inside one object.
  virtual bool read(Address from, std::span<std::byte> bytes) const = 0;
  virtual bool write(Address to, std::span<const std::byte> bytes) = 0;

  // Whether steps can reach a range of its own memory, by the address that `lend` gives. If not,
  // the runtime stages a copy.
  virtual bool lends() const { return false; }
  virtual Address lend(Address first, std::size_t /*bytes*/) { return first; }

  // Host code has its own copy of each __device__ and __constant__ variable. This gives the mangled
  // name of the one that starts at `address`.
  virtual std::optional<std::string> variable_at(Address address) const = 0;

  // The kernel that a function pointer points at.
  virtual std::optional<KernelSignature> kernel_at(Address address) const = 0;

  // What it has printed since the last call, unless it prints for itself.
  virtual std::string take_printed() { return {}; }
};

}  // namespace labrun::sim
