// Words what is known about a wrong element. Every sentence is a fact of the traced run, or the
// outcome of another run, and the advice follows from those.
#pragma once

#include "explain/edits.h"
#include "explain/inputs.h"
#include "explain/unwritten.h"

namespace labrun::explain {

struct Clues {
  FindingElement element;
  std::optional<Action> store;  // The one that wrote it.
  Reach reach;
  std::vector<InputId> missing;
  std::vector<InputId> extra;
  bool has_right_inputs = false;
  bool is_nearly_right = false;      // And so is every other wrong element.
  std::optional<Omission> omission;  // If nothing wrote it.
  std::vector<Edit> edits;           // Each of them makes every output right.
  std::size_t cases_mended = 0;      // On so many cases.
  bool is_advised = false;           // The finding has advice of its own.
};

// "Thread 3 of block 0 wrote out[3] on line 8."
Remark who_wrote(const Trace& trace, std::size_t buffer, std::size_t offset);

// The lines that the clues point at.
std::vector<SourceLine> suspects_in(const Trace& trace, const Clues& clues);

// Whole sentences that end with what to try, and the line to try it on, if there is one.
Remark cause_in(const Trace& trace, const Clues& clues);

}  // namespace labrun::explain
