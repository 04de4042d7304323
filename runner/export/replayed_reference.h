// A compiled reference in an exported program, which has no source of it to compile.
#pragma once

#include "execute/trial.h"
#include "export/bundle.h"

namespace labrun {

// A `solve`, and a `prepare` if the reference has one, that launch its PTX as it would for this
// trial. Throws Error if its host code works on the buffers itself.
Bundle replayed_reference(const Problem& problem, const Trial& trial);

}  // namespace labrun
