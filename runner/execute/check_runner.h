// Runs a student's file through a problem's cases, in child processes, and reports what it saw.
// The calling process never touches CUDA or the student's code itself. Whatever keeps a file from
// being judged is reported in Observation::not_judged.
#pragma once

#include "execute/check_request.h"
#include "model/observation.h"
#include "support/worker_pool.h"

namespace labrun {

// This forks, so the process must have no second thread.
Observation run_check(const CheckRequest& request, const StepReport& report = {});

// The same without the search for the cause of a wrong value, for a caller that expects a failure
// and will not show its message.
Observation run_check_for_verdict(const CheckRequest& request);

// In one of the pool's workers, for any thread.
Observation run_check(WorkerPool& pool, const CheckRequest& request, const StepReport& report = {});

// Starts the GPU process and the context that this process's next check will use.
void warm_up_gpu(std::optional<Backend> backend);

}  // namespace labrun
