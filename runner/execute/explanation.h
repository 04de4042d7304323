// Explanations, each made in a child process: of a check's wrong values, and of one element.
#pragma once

#include "execute/check_builds.h"
#include "execute/check_place.h"
#include "execute/explain_request.h"
#include "support/worker_pool.h"

namespace labrun {

// The last stage of a check that has failed. It changes no finding's kind, and if anything goes
// wrong it leaves them all as they were.
void explain_findings(const CheckRequest& request, CheckPlace& place, CheckBuilds& builds,
                      std::vector<Finding>& findings, const StepReport& report);

// As run_check is: the first forks, and the second is for any thread.
Explanation run_explain(const ExplainRequest& request, const StepReport& report = {});
Explanation run_explain(WorkerPool& pool, const ExplainRequest& request);

}  // namespace labrun
