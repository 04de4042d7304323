// The boundary between `solve` and a back end: the simulator or a GPU, with one module loaded.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "model/finding.h"
#include "model/footprint.h"
#include "model/hardware.h"
#include "model/plan.h"
#include "model/tensor_map.h"
#include "support/error.h"

namespace labrun {

// Every byte of fresh memory. As floats of any width these bytes are a NaN that no arithmetic
// makes.
inline constexpr std::byte poison_byte{0xff};

// The most text that one case may print; what follows is dropped.
inline constexpr std::size_t max_printed_bytes = 8192;

// A fault of the student's code becomes a Finding. Anything else that goes wrong throws Error.
class Device {
 public:
  virtual ~Device() = default;

  virtual const DeviceProperties& properties() const = 0;

  // Poisoned memory, aligned as cudaMalloc aligns it, that lives as long as the Device.
  virtual Address allocate(const Buffer& buffer) = 0;

  // Marks an allocation as freed. Its address is not handed out again.
  virtual void release(Address allocation) = 0;

  // Pins a whole allocation of pageable memory, or undoes that. No step is pending.
  virtual void set_pinned(Address allocation, bool pinned) = 0;

  // The module's __device__ or __constant__ variable of this mangled name, if it has one.
  virtual std::optional<Allocation> symbol(const std::string& name) = 0;

  // Both take a range that lies inside one allocation or symbol.
  virtual void write(Address to, std::span<const std::byte> bytes) = 0;
  virtual void read(Address from, std::span<std::byte> bytes) = 0;

  // Empty if the driver refuses it.
  virtual std::optional<TensorMap> encode(const TiledTensor& /*tensor*/) {
    throw Unsupported("The simulator has no tensor maps. They need a Hopper GPU, or a later one.");
  }

  // Runs the Plan's steps from `first` on and waits for them. Returns false if a fault stopped
  // them, after which `solve` should not go on.
  virtual bool run(const Plan& plan, std::size_t first) = 0;

  // What was found, and what kernels printed, since the last call of each.
  virtual std::vector<Finding> take_findings() = 0;
  virtual std::string take_printed() = 0;

  // Those of the kernels that have run since the last call. Only a simulator that checks has any.
  virtual std::vector<Footprint> take_footprints() { return {}; }
};

}  // namespace labrun
