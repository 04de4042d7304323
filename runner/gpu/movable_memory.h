// Memory on the GPU that keeps its address while the physical memory behind it changes.
//
// A kernel that stores with a long stride is up to a tenth faster or slower according to where its
// output lies in physical memory, and where its inputs lie can change any kernel's time by 1%.
// Timed in many places, it has the same mean whatever else the GPU holds.
#pragma once

#include <cstddef>
#include <memory>

#include "gpu/driver.h"
#include "model/plan.h"

namespace labrun::gpu {

class MovableMemory {
 public:
  static constexpr std::size_t most_slack_bytes = std::size_t{4} << 30;

  // Whether the GPU can map memory, and `bytes` is enough to matter.
  static bool suits(std::size_t bytes);

  // Until the first move, no address beyond its own pages can be used. Throws an Error that says so
  // if memory is short.
  explicit MovableMemory(std::size_t bytes);

  Address address() const { return reinterpret_cast<Address>(range_.get()) + most_slack_bytes; }

  // Waits for the GPU, and loses the contents. The first move takes a slab of up to `room` bytes,
  // and each one chooses a stretch of it: the first if `fraction` is 0, and the last if it is 1. It
  // is one stretch, as the memory of cudaMalloc is: scattered pages would make such kernels slower.
  void move(std::size_t room, double fraction);

 private:
  struct FreeRange {
    std::size_t bytes;
    void operator()(void* start) const;
  };
  struct Unmap {
    std::size_t bytes;
    void operator()(void* start) const;
  };
  struct ReleaseSlab {
    void operator()(void* handle) const;
  };

  void take_slab(std::size_t slack);
  void map(std::size_t offset);

  std::size_t page_bytes_;
  std::size_t bytes_;
  std::size_t slack_ = 0;  // How much larger than `bytes_` the slab is.
  std::unique_ptr<void, FreeRange> range_;
  std::unique_ptr<void, ReleaseSlab> slab_;
  std::unique_ptr<void, Unmap> mapping_;
};

}  // namespace labrun::gpu
