#include "execute/check_runner.h"

#include "execute/check_stages.h"

namespace labrun {
namespace {

std::unique_ptr<GpuProcess> warm_gpu;

const WorkerJob<CheckRequest, Observation> check_job("check", run_check);

Observation run_stages(const CheckRequest& request, const StepReport& report, Causes causes) {
  CheckPlace place(request);
  TrialLog log(request.problem);
  try {
    if (request.goal == Goal::profile) {
      profile_stages(request, place, log, report);
    } else {
      if (request.backend != Backend::sim && !place.awaits_seat()) {
        warm_up_gpu(request.backend);
        place.adopt(std::move(warm_gpu));
      }
      check_stages(request, place, log, report, causes);
    }
    if (request.stays_warm) {
      warm_up_gpu(request.backend);
    }
  } catch (const Error& error) {
    log.seen.not_judged = error.what();
  }
  log.seen.seed = request.seed;
  log.seen.backend = place.backend();
  log.seen.device = place.card();
  log.seen.no_gpu = log.seen.not_run ? "" : place.no_gpu();
  return std::move(log.seen);
}

}  // namespace

void warm_up_gpu(std::optional<Backend> backend) {
  if (backend != Backend::sim && !warm_gpu) {
    warm_gpu = std::make_unique<GpuProcess>();
  }
}

Observation run_check(const CheckRequest& request, const StepReport& report) {
  return run_stages(request, report, Causes::sought);
}

Observation run_check_for_verdict(const CheckRequest& request) {
  return run_stages(request, {}, Causes::not_sought);
}

Observation run_check(WorkerPool& pool, const CheckRequest& request, const StepReport& report) {
  try {
    return pool.run(check_job, request, report);
  } catch (const Error& error) {
    return {.backend = request.backend.value_or(Backend::sim),
            .device = request.card,
            .seed = request.seed,
            .not_judged = error.what()};
  }
}

}  // namespace labrun
