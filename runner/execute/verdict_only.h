// A check for a caller that expects a failure, and will not show its message.
#pragma once

#include "execute/check_request.h"

namespace labrun {

// As run_check, without the search for the cause of a wrong value.
Observation run_check_for_verdict(const CheckRequest& request);

}  // namespace labrun
