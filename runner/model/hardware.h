// What a GPU offers, what a compiled kernel needs of it, and the occupancy that follows.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

namespace labrun {

// On every GPU, a block has more than this only if it is dynamic and asked for.
inline constexpr int max_static_shared_bytes = 48 << 10;

// From the driver, or from model/cards.h.
struct DeviceProperties {
  std::string name;
  int major = 0;
  int minor = 0;
  int multiprocessors = 0;
  int max_threads_per_block = 0;
  int max_threads_per_multiprocessor = 0;
  int max_blocks_per_multiprocessor = 0;
  int registers_per_block = 0;
  int registers_per_multiprocessor = 0;
  int shared_bytes_per_block = 0;
  int shared_bytes_per_block_opt_in = 0;
  int shared_bytes_per_multiprocessor = 0;
  int reserved_shared_bytes_per_block = 0;
  int l2_bytes = 0;
  int clock_khz = 0;
  int memory_clock_khz = 0;
  int memory_bus_bits = 0;
  std::uint64_t memory_bytes = 0;

  // The compute capability as one number: 90 for 9.0.
  int architecture() const { return major * 10 + minor; }
  // Memory moves data on both edges of its clock.
  double bus_bytes_per_second() const { return 2e3 * memory_clock_khz * memory_bus_bits / 8; }
};

// As ptxas reports them for one kernel.
struct KernelResources {
  std::string kernel;  // Its mangled name.
  int registers = 0;
  int static_shared_bytes = 0;
  int stack_bytes = 0;
  int spill_store_bytes = 0;
  int spill_load_bytes = 0;
};

struct Occupancy {
  int blocks_per_multiprocessor = 0;  // 0 if the block does not fit at all.
  double fraction = 0;                // Resident warps over the most that an SM holds.
  std::string limited_by;             // "registers", "shared memory", "block size" or "warps".
};

// Asks the toolkit's own occupancy calculator.
Occupancy occupancy_of(const DeviceProperties& device, const KernelResources& kernel,
                       int threads_per_block, std::size_t dynamic_shared_bytes);

}  // namespace labrun
