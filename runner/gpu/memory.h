// Plain memory for a GPU to work on, and the copies and fills of it.
#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include "gpu/driver.h"
#include "model/plan.h"

namespace labrun::gpu {

inline std::size_t round_up(std::size_t bytes, std::size_t unit) {
  return (bytes + unit - 1) / unit * unit;
}

std::size_t free_bytes_on_gpu();

// Throws an Error that says how short memory is.
void require_free_on_gpu(std::size_t bytes);

// Addresses are unified, so one type of address serves for every kind of memory.
class Memory {
 public:
  // The size is rounded up to whole words. Throws an Error that says so if memory is short.
  explicit Memory(std::size_t bytes, MemoryKind kind = MemoryKind::device);

  Address address() const { return reinterpret_cast<Address>(owner_.get()); }

 private:
  std::unique_ptr<void, void (*)(void*)> owner_;
};

// Both are queued on the default stream.
void enqueue_copy(Address to, Address from, std::size_t bytes);
void enqueue_fill(Address to, std::byte value, std::size_t bytes);

// It does nothing on a GPU that cannot move pages, as under Windows.
void enqueue_prefetch(const Prefetch& prefetch, CUstream stream);

// Both wait for the default stream.
void upload(Address to, std::span<const std::byte> bytes);
void download(Address from, std::span<std::byte> bytes);

}  // namespace labrun::gpu
