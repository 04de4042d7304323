#include "classroom/doubts.h"

#include <algorithm>
#include <optional>
#include <utility>

namespace labrun::classroom {
namespace {

using class_db::Outcome;
using class_db::Version;
using class_db::VersionState;

// Empty if judging it again would say nothing new.
std::optional<std::int64_t> points_within_reach(const Outcome& outcome, const Judging& judging) {
  const bool is_correct = outcome.state == VersionState::correct;
  // No pass mark makes a wrong file right.
  const std::string cases = judging.under.substr(0, judging.under.find(' '));
  if (is_correct
          ? outcome.judged_under != judging.under
          : outcome.state == VersionState::wrong && !outcome.judged_under.starts_with(cases)) {
    return judging.max_points;
  }
  if (outcome.state == VersionState::handed_in ||
      (is_correct && outcome.pending_points > 0 && judging.has_gpu)) {
    return outcome.points + outcome.pending_points;
  }
  return std::nullopt;
}

// More points are better, and so are the same points earlier.
std::pair<std::int64_t, std::int64_t> worth_of(std::int64_t points, const Version& version) {
  return {points, -version.arrived};
}

}  // namespace

std::vector<Version> versions_in_doubt(std::vector<Version> versions, std::int64_t counted,
                                       const Judging& judging) {
  std::pair<std::int64_t, std::int64_t> proven{0, 0};
  for (const Version& version : versions) {
    if (version.outcome.state == VersionState::correct &&
        version.outcome.judged_under == judging.under) {
      proven = std::max(proven, worth_of(version.outcome.points, version));
    }
  }
  std::erase_if(versions, [&](const Version& version) {
    const std::optional<std::int64_t> points = points_within_reach(version.outcome, judging);
    return !points || (version.number != counted && worth_of(*points, version) <= proven);
  });
  std::ranges::stable_sort(versions, {}, [&](const Version& version) {
    return std::pair(version.number != counted, version.arrived);
  });
  return versions;
}

}  // namespace labrun::classroom
