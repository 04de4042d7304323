#include "model/result.h"

#include <algorithm>
#include <array>

#include "support/lines.h"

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

std::string_view line_at(const SourceTexts& sources, const SourceLine& where) {
  const auto source = sources.find(where.file);
  if (source == sources.end()) {
    return "";
  }
  const std::vector<std::string_view> lines = lines_of(source->second);
  return where.line > 0 && where.line <= std::ssize(lines)
             ? lines[static_cast<std::size_t>(where.line - 1)]
             : "";
}

std::string Result::highest_rung() const {
  std::string name;
  for (const RungResult& rung : rungs) {
    name = rung.state == RungState::failed ? name : rung.name;
  }
  return name;
}

}  // namespace labrun
