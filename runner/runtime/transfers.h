// Checks copies, memsets and prefetches, and records them as steps.
#pragma once

#include "runtime/recorder.h"

namespace labrun::runtime {

// `kind` is a cudaMemcpyKind.
void copy(Recorder& recorder, Copy step, int kind, StreamOrder::Handle stream, bool asynchronous);
void fill(Recorder& recorder, Fill step, StreamOrder::Handle stream, bool asynchronous);

// It is only a hint, so a graph leaves it out.
void prefetch(Recorder& recorder, const Prefetch& request, StreamOrder::Handle stream);

}  // namespace labrun::runtime
