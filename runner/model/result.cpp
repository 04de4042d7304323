#include "model/result.h"

#include <algorithm>
#include <array>

namespace labrun {

std::string_view name_of(Verdict verdict) {
  static constexpr std::array names{"passed", "partial", "failed", "error"};
  return names.at(static_cast<std::size_t>(verdict));
}

std::string_view name_of(RungState state) {
  static constexpr std::array names{"passed", "failed", "unmeasured", "unverified"};
  return names.at(static_cast<std::size_t>(state));
}

std::string_view name_of(Backend backend) {
  return std::array{"gpu", "sim"}.at(static_cast<std::size_t>(backend));
}

int Result::untimed_points() const {
  int untimed = 0;
  for (const RungResult& rung : rungs) {
    if (rung.state == RungState::unmeasured && !rung.evidence.empty()) {
      untimed += rung.points;
    }
  }
  // A course's own solution has its rungs, and no points.
  return std::min(untimed, pending_points);
}

}  // namespace labrun
