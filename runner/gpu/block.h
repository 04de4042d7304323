// A buffer that starts poisoned, with a guard zone on each side.
#pragma once

#include <cstddef>
#include <optional>
#include <variant>

#include "gpu/memory.h"
#include "gpu/movable_memory.h"

namespace labrun::gpu {

class Block {
 public:
  static constexpr std::size_t guard_bytes = 16384;

  explicit Block(const Buffer& buffer);

  const Buffer& buffer() const { return buffer_; }
  Address address() const { return start() + guard_bytes; }
  std::byte guard_byte() const;

  void poison();

  // Large inputs and results can be put in another physical place, at the same address. An input
  // keeps the contents that it had at its first move, and a result loses its contents. The
  // arguments are those of MovableMemory::move.
  bool movable() const { return std::holds_alternative<MovableMemory>(memory_); }
  void move(std::size_t room, double fraction);

  // Managed memory goes to the host, where a program that has just filled it would have it.
  void send_home() const;

  // Pins pageable memory, guard zones and all, for as long as the Block lives.
  void pin();

  // Kernels cannot reach pageable memory, so for that kind `view` gives a copy on the GPU, and
  // `keep_view` copies it back. For other kinds the view is the Block itself.
  Address view();
  void keep_view();

 private:
  Address start() const;
  void fill_guards() const;
  void fill(Address to, std::byte value, std::size_t bytes) const;

  Buffer buffer_;
  std::variant<Memory, MovableMemory> memory_;
  std::optional<Memory> copy_;
  std::optional<Memory> moved_input_;
  Owned<void*, &Driver::cuMemHostUnregister> pinning_;
};

}  // namespace labrun::gpu
