// Checks copies, memsets and prefetches, and records them as steps.
#pragma once

#include <cstddef>
#include <cstdint>

#include "runtime/recorder.h"

namespace labrun::runtime {

// `rows` runs of `bytes` each, a pitch apart.
struct CopyRequest {
  Address to = 0;
  Address from = 0;
  std::size_t bytes = 0;
  int kind = 0;  // A cudaMemcpyKind.
  StreamOrder::Handle stream = 0;
  bool asynchronous = false;
  std::size_t rows = 1;
  std::size_t to_pitch = 0;
  std::size_t from_pitch = 0;
};

struct FillRequest {
  Address to = 0;
  std::uint8_t value = 0;
  std::size_t bytes = 0;
  StreamOrder::Handle stream = 0;
  bool asynchronous = false;
  std::size_t rows = 1;
  std::size_t pitch = 0;
};

void copy(Recorder& recorder, CopyRequest request);
void fill(Recorder& recorder, FillRequest request);

// It is only a hint, so a graph leaves it out.
void prefetch(Recorder& recorder, const Prefetch& request, StreamOrder::Handle stream);

}  // namespace labrun::runtime
