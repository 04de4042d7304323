// The host's side of kernels/harness.cu: making inputs and checking outputs without moving either
// off the GPU, and timing.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>

#include "gpu/block.h"
#include "gpu/kernels/element_rules.h"
#include "gpu/module.h"
#include "model/hardware.h"

namespace labrun::gpu {

enum class LaunchGaps { kept_out, counted };

// Each call has finished on the GPU when it returns.
class Harness {
 public:
  Harness(const DeviceProperties& device, const std::string& cubin);

  void fill(Address to, std::size_t count, const InputRecipe& recipe);

  // Expected values are kept masked, with a key that only the host holds, so that a kernel which
  // finds them cannot use them.
  Memory mask(Address from, std::size_t bytes);
  // `offset` is a multiple of 8.
  void unmask(const Memory& masked, std::size_t offset, std::span<std::byte> bytes) const;
  Tally compare(Address got, const Memory& masked, std::size_t count, const Closeness& closeness,
                bool started_poisoned);

  Bits checksum(Address from, std::size_t bytes);

  // The offset from the buffer's start of the first guard byte that has changed.
  std::optional<std::int64_t> broken_guard(const Block& block);

  // The milliseconds that the GPU needs, with a cold L2, for what `enqueue` queues.
  double time(const std::function<void()>& enqueue, LaunchGaps gaps, double most_seconds);

  // The share of the next few milliseconds that other programs take on the GPU.
  double share_taken_by_others();

 private:
  // Passes a cleared Tally as the kernel's last argument.
  Tally count_with(const std::string& kernel, unsigned blocks, unsigned threads, auto... arguments);
  unsigned blocks_for(std::size_t items) const;

  Module module_;
  unsigned most_blocks_;
  Bits key_;
  Memory tally_;
  std::size_t flush_bytes_;
  Memory flush_;
  Memory released_;
  Event start_;
  Event stop_;
};

}  // namespace labrun::gpu
