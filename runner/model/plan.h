// A Plan: what one call of `solve` asked of the CUDA runtime, as plain data that can be replayed.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "model/element_type.h"
#include "model/finding.h"

namespace labrun {

// An address as the back end in use hands it out.
using Address = std::uint64_t;

struct Dim3 {
  std::uint32_t x = 1;
  std::uint32_t y = 1;
  std::uint32_t z = 1;

  std::uint64_t count() const { return std::uint64_t{x} * y * z; }
  bool operator==(const Dim3&) const = default;
};

enum class MemoryKind { device, managed, pinned, pageable };

// An input must come back unchanged, an output must be written whole, and `in_out` is an output
// that starts with values. Scratch is whatever `solve` allocates for itself.
enum class BufferRole { input, output, in_out, scratch };

struct Buffer {
  std::string name;  // For messages: "out", or "the memory allocated on line 21".
  BufferRole role = BufferRole::scratch;
  MemoryKind memory = MemoryKind::device;
  ElementType type = ElementType::uint8;  // Scratch memory has no known type.
  std::size_t bytes = 0;
};

struct Allocation {
  Buffer buffer;
  Address address = 0;
};

struct Launch {
  std::string kernel;  // Its mangled name.
  Dim3 grid;
  Dim3 block;
  std::uint32_t dynamic_shared_bytes = 0;
  std::vector<std::byte> arguments;  // Laid out as the kernel's parameters are.
  bool cooperative = false;
  Dim3 cluster;  // In blocks.
  std::vector<std::uint32_t> argument_offsets;
};

// Both ends lie in allocations of the back end, so replaying needs nothing from `solve` itself.
struct Copy {
  Address to = 0;
  Address from = 0;
  std::size_t bytes = 0;  // Of each row.
  std::size_t rows = 1;
  std::size_t to_pitch = 0;
  std::size_t from_pitch = 0;
};

struct Fill {
  Address to = 0;
  std::uint8_t value = 0;
  std::size_t bytes = 0;  // Of each row.
  std::size_t rows = 1;
  std::size_t pitch = 0;
};

// Moves the pages of managed memory ahead of their use. It changes no value.
struct Prefetch {
  Address from = 0;
  std::size_t bytes = 0;
  bool to_host = false;
};

using Action = std::variant<Launch, Copy, Fill, Prefetch>;

struct Step {
  Action action;
  std::uint32_t stream = 0;  // 0 is the default stream.
  // The earlier steps, by index in the Plan, that finish before this one starts: the one before it
  // in its stream, and those that events, synchronisations and the default stream put first.
  std::vector<std::uint32_t> after;
  SourceLine where;
};

// One cudaGraphLaunch. Its steps stand in the Plan like any others, one after the other.
struct GraphLaunch {
  std::uint32_t graph = 0;  // Launches of one graph share this number.
  std::uint32_t stream = 0;
  std::uint32_t first_step = 0;
  std::uint32_t steps = 0;
};

struct Plan {
  std::vector<Allocation> scratch;
  std::vector<Step> steps;
  std::vector<GraphLaunch> graph_launches;  // In the order of their steps.
  std::size_t host_calls = 0;  // Steps that were started or captured, and launches of graphs.
  std::size_t host_touched_bytes = 0;  // Of the arguments: what host code itself reads and writes.
  // Why replaying the steps would leave out part of the work; empty if the Plan can be timed.
  std::string untimeable;
};

}  // namespace labrun
