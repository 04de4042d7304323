// Memory on the GPU that keeps its address while the physical memory behind it changes.
//
// The L2 cache shares its work among its slices by a hash of the physical address. A kernel that
// stores with a long stride loads the slices unevenly, and how unevenly depends on where its output
// happens to lie. Timing it in many places gives the same median whatever else the GPU holds.
#pragma once

#include <cstddef>
#include <deque>
#include <memory>
#include <optional>
#include <vector>

#include "gpu/driver.h"
#include "model/plan.h"

namespace labrun::gpu {

class MovableMemory {
 public:
  // Whether the GPU can map memory, and `bytes` is enough to move.
  static bool suits(std::size_t bytes);

  // Throws an Error that says so if memory is short.
  explicit MovableMemory(std::size_t bytes);

  Address address() const { return reinterpret_cast<Address>(range_.get()); }

  // Waits for the GPU, and replaces the next few pieces. Their contents are lost. The pieces are
  // new ones while the GPU has memory to spare, and then those that it has used before.
  void move();

 private:
  struct FreeRange {
    std::size_t bytes;
    void operator()(void* start) const;
  };
  struct Unmap {
    std::size_t bytes;
    void operator()(void* start) const;
  };
  struct ReleasePiece {
    void operator()(void* handle) const;
  };
  using Piece = std::unique_ptr<void, ReleasePiece>;
  using Mapping = std::unique_ptr<void, Unmap>;

  struct Slot {
    Piece piece;
    Mapping mapping;
  };

  static Piece make_piece(std::size_t bytes);
  Mapping map(const Piece& piece, std::size_t offset, std::size_t bytes) const;

  std::unique_ptr<void, FreeRange> range_;
  std::vector<Slot> slots_;
  Slot tail_;  // What is left after the whole pieces. It stays where it is.
  std::size_t next_slot_ = 0;
  std::deque<Piece> spares_;  // The first has been out of use for longest.
  std::optional<std::size_t> most_spares_;
};

}  // namespace labrun::gpu
