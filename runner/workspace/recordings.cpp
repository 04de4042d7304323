#include "workspace/recordings.h"

#include <algorithm>

#include "support/error.h"
#include "workspace/rooflines.h"

namespace labrun {

Recordings::Recordings(const Course& course) {
  try {
    recorded_ = recorded_roofline(course);
  } catch (const Error&) {
    return;
  }
}

const TimedKernel* Recordings::of(const Exercise& exercise, const Rung& rung) const {
  const std::string id = exercise.id();
  const std::string name = exercise.name_below_top(rung);
  const auto found = std::ranges::find_if(recorded_.kernels, [&](const TimedKernel& kernel) {
    return kernel.exercise == id && kernel.author == Authorship::solution && kernel.rung == name &&
           kernel.percent_of_baseline;
  });
  return found == recorded_.kernels.end() ? nullptr : &*found;
}

const Rung* highest_rung(const Exercise& exercise, const std::vector<RungState>& states) {
  const auto holding =
      static_cast<std::size_t>(std::ranges::find(states, RungState::failed) - states.begin());
  return holding == 0 ? nullptr : &exercise.rungs[holding - 1];
}

}  // namespace labrun
