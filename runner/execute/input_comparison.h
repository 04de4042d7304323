// Compares the inputs that reach one element in the student's code with those in the reference.
#pragma once

#include "execute/value_case.h"
#include "explain/inputs.h"

namespace labrun {

// An element of an output.
struct OutputElement {
  std::size_t buffer = 0;
  std::size_t offset = 0;
};

struct InputComparison {
  explain::Reach own;
  // Each list is empty unless a run has confirmed it: with those inputs changed, the element
  // changes on one side, and stays as it was on the other.
  std::vector<explain::InputId> missing;
  std::vector<explain::InputId> extra;
  bool are_same = false;
};

// Has the element's making in full, if a trace can hold that.
std::optional<explain::Trace> trace_element(const ValueCase& values, Side side,
                                            OutputElement element, Effort& effort);

InputComparison compare_inputs(const ValueCase& values, const explain::Trace& trace,
                               const Contents& results, OutputElement element, Effort& effort);

}  // namespace labrun
