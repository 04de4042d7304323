#include "grading/grades/lateness.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "grading/formats/timestamp.h"
#include "support/wording.h"

namespace labrun::grading {
namespace {

constexpr double seconds_in_a_day = 86400;

// Before any extension. Sets `doubt` in place of returning a number.
std::optional<double> days_by_platform(const Identity& student, const LateRule& rule,
                                       std::string& doubt) {
  const Arrival& arrival = student.arrival;
  if (arrival.delay || (arrival.submitted && rule.due)) {
    const std::int64_t seconds = arrival.delay ? *arrival.delay : *arrival.submitted - *rule.due;
    return static_cast<double>(seconds) / seconds_in_a_day;
  }
  if (arrival.submitted) {
    doubt = std::string(name_of(student.platform)) +
            " gives the time of the hand-in, but no deadline. Add 'due' to the rule 'late'.";
  } else if (!arrival.late && arrival.untold.empty()) {
    return 0;
  } else if (rule.unknown_days) {
    return rule.unknown_days;
  } else {
    doubt =
        (arrival.late ? fmt::format("{} marks it as late, and labrun cannot tell by how much.",
                                    name_of(student.platform))
                      : arrival.untold) +
        " Give this student an entry with 'days_late', or add 'unknown_days' to the rule 'late'.";
  }
  return std::nullopt;
}

// Returns the part that sets the time. With none, the hand-in keeps the time that it has.
std::string take_time_of_last_part(Arrival& arrival, const Earnings& earned) {
  std::string last;
  for (const auto& [name, part] : arrival.parts) {
    const auto [points, by_evidence_alone] = earned.contains(name) ? earned.at(name) : Earning();
    const std::int64_t time = points <= part.points ? part.points_since
                              : by_evidence_alone   ? part.evidence_since
                                                    : part.time;
    if (points > 0 && (last.empty() || time > arrival.submitted)) {
      arrival.submitted = time;
      last = name;
    }
  }
  return last;
}

// The hand-in's time if the earlier versions, which nothing has timed, are as fast as the last.
std::int64_t earliest_time(Arrival arrival, Earnings earned) {
  for (auto& [name, earning] : earned) {
    earning.by_evidence_alone = true;
  }
  take_time_of_last_part(arrival, earned);
  return arrival.submitted.value_or(0);
}

double days_begun(double days, const std::vector<Adjustment>& own) {
  const Adjustment* const extension = find_entry(own, Adjustment::Kind::extension);
  return std::max(0.0, std::ceil(days - (extension != nullptr ? extension->amount : 0)));
}

}  // namespace

std::string Lateness::in_words() const {
  if (!late || !days) {
    return late ? "late" : "";
  }
  return *days > 0 ? counted(static_cast<std::uint64_t>(*days), "day") + " late"
                   : "within the extension";
}

Lateness lateness_of(Identity student, const Earnings& earned, const std::vector<Adjustment>& own,
                     const std::optional<LateRule>& rule) {
  const LateRule known = rule.value_or(LateRule());
  const std::string last_part = take_time_of_last_part(student.arrival, earned);
  const Arrival& arrival = student.arrival;
  Lateness lateness{.handed_in = arrival.submitted
                                     ? timestamp_text(*arrival.submitted, known.due_text)
                                     : arrival.shown,
                    .due = known.due ? timestamp_text(*known.due, known.due_text) : "",
                    .submitted = arrival.submitted,
                    .last_part = last_part};
  const Adjustment* const stated = find_entry(own, Adjustment::Kind::days_late);
  const std::optional<double> days =
      stated != nullptr ? stated->amount : days_by_platform(student, known, lateness.doubt);
  lateness.late = days ? *days > 0 : arrival.late;
  if (days) {
    lateness.days = days_begun(*days, own);
  }
  if (stated == nullptr && known.due && !last_part.empty()) {
    const double fewest =
        static_cast<double>(earliest_time(arrival, earned) - *known.due) / seconds_in_a_day;
    if (days_begun(fewest, own) != lateness.days) {
      lateness.late = fewest > 0;
      lateness.days.reset();
      lateness.doubt = fmt::format(
          "{} came late, but an earlier version with points pending may earn as much. Start "
          "`labrun host` with a GPU, let it finish, and grade again. Or give this student an entry "
          "with 'days_late'.",
          last_part);
    }
  }
  return lateness;
}

}  // namespace labrun::grading
