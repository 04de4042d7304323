// One step back in a Trace: the bytes that some bytes were made from. Following bytes, and not
// whole registers, keeps apart the elements that a uchar4 or a __half2 holds.
#pragma once

#include "explain/trace.h"

namespace labrun::explain {

enum class Role : std::uint8_t {
  data,
  address,
  choice,   // It picked one of two values, or let an instruction run.
  unknown,  // There is a source that cannot be named.
};

// In memory if the span has bytes, and else in a register.
struct Source {
  Role role = Role::data;
  Value value;
  unsigned bytes = 0xf;  // A bit for each of the value's.
  Span span;
};

// Adds those of `whole` to `sources`. Memory that nothing has written has none.
void add_sources(const Trace& trace, const Source& whole, std::vector<Source>& sources);

}  // namespace labrun::explain
