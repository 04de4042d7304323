// A check and a profile, each as its list of stages. Every child process starts as early as it can.
#pragma once

#include "execute/check_place.h"
#include "execute/trial_log.h"
#include "support/worker_pool.h"

namespace labrun {

enum class Causes { sought, not_sought };  // Those of wrong values.

// Both stop at the first stage that fails the file, and throw Error if it cannot be judged.
void check_stages(const CheckRequest& request, CheckPlace& place, TrialLog& log,
                  const StepReport& report, Causes causes);
void profile_stages(const CheckRequest& request, CheckPlace& place, TrialLog& log,
                    const StepReport& report);

}  // namespace labrun
