// Explanations, each made in a child process: of a check's wrong values, and of one element.
#pragma once

#include <string>

#include "execute/check_builds.h"
#include "execute/check_place.h"
#include "execute/check_request.h"
#include "model/explanation.h"
#include "support/worker_pool.h"

namespace labrun {

struct ExplainRequest {
  CheckRequest check;
  // "C[1][2]". With fewer indices than axes, or none, the first there that is wrong. If it is
  // empty, the first wrong element of any output.
  std::string element;
  // As a finding has it. With neither this nor `check.only_case`, the smallest case that fails.
  std::string test_case;
};

// The last stage of a check that has failed. It changes no finding's kind, and if anything goes
// wrong it leaves them all as they were.
void explain_findings(const CheckRequest& request, CheckPlace& place, CheckBuilds& builds,
                      std::vector<Finding>& findings, const StepReport& report);

// As run_check is: the first forks, and the second is for any thread.
Explanation run_explain(const ExplainRequest& request, const StepReport& report = {});
Explanation run_explain(WorkerPool& pool, const ExplainRequest& request);

}  // namespace labrun
