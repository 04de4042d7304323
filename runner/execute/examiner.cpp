#include "execute/examiner.h"

#include "execute/sitting.h"

namespace labrun {

struct Examiner::State {
  std::optional<Backend> backend;
  std::unique_ptr<GpuProcess> warm;
};

Examiner::Examiner(std::optional<Backend> backend) : state_(std::make_unique<State>()) {
  state_->backend = backend;
}

Examiner::~Examiner() = default;

void Examiner::warm_up() {
  if (state_->backend != Backend::sim && !state_->warm) {
    state_->warm = std::make_unique<GpuProcess>();
  }
}

Observation Examiner::examine(const Examination& examination, const DeviceProperties& card) {
  Observation observation{
      .backend = state_->backend.value_or(Backend::sim), .device = card, .seed = examination.seed};
  try {
    if (!examination.await_gpu || state_->backend != Backend::gpu) {
      warm_up();
    }
    Sitting(examination, observation)
        .examine(std::move(state_->warm), state_->backend == Backend::gpu);
  } catch (const Error& error) {
    observation.not_judged = error.what();
  }
  return observation;
}

Observation Examiner::profile(const Examination& examination, const DeviceProperties& card) {
  Observation observation{.device = card, .seed = examination.seed};
  try {
    Sitting(examination, observation).profile();
  } catch (const Error& error) {
    observation.not_judged = error.what();
  }
  return observation;
}

}  // namespace labrun
