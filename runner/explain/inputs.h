// Which of the problem's inputs reach an element of an output.
#pragma once

#include <set>

#include "explain/trace.h"

namespace labrun::explain {

// A buffer's place among the problem's, and an element's in the buffer.
using InputId = std::pair<std::size_t, std::size_t>;

struct Reach {
  std::set<InputId> used;       // They are in its value, or say where a part of it is loaded from.
  std::set<InputId> looked_at;  // Those, and all that a thread on its way has tested.
  std::set<SourceLine> arithmetic;  // The lines that compute with them.
  bool is_whole = true;             // If not, there may be more.
};

Reach inputs_reaching(const Trace& trace, std::size_t buffer, std::size_t offset);

// The first load of an input straight from its buffer, by any thread.
std::optional<Action> first_load_of(const Trace& trace, InputId input);

}  // namespace labrun::explain
