// The two sentences that say why a correct kernel is on its rung, and where to look next.
#pragma once

#include "model/result.h"

namespace labrun {

// Fills in `summary` and `summary_line` from the Result's rungs and advice.
void summarise(Result& result);

}  // namespace labrun
