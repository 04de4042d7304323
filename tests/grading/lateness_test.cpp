// How late a hand-in to a class's host is, if the host left points pending.
#include "grading/grades/lateness.h"

#include "grading.h"

using namespace labrun;
using namespace labrun::grading;

TEST_CASE("a late version's speed is charged only if no earlier version could have had it") {
  constexpr std::int64_t day = 86400;
  const auto lateness = [&](std::int64_t evidence_since, Earning earning,
                            const std::vector<Adjustment>& own = {}) {
    const PartArrival part{
        .time = 12 * day, .points = 1, .points_since = day, .evidence_since = evidence_since};
    return lateness_of({.arrival = {.submitted = day, .parts = {{"lab1/copy", part}}}},
                       {{"lab1/copy", earning}}, own,
                       LateRule{.percent_per_day = 10, .due = 10 * day});
  };
  CHECK(lateness(9 * day, {1}).days == 0);
  CHECK(lateness(9 * day, {3, true}).days == 0);
  CHECK(lateness(11 * day, {3, true}).days == 1);
  CHECK(lateness(12 * day - 60, {3}).days == 2);

  const Lateness open = lateness(9 * day, {3});
  CHECK(!open.days);
  CHECK(!open.late);
  CHECK_THAT(open.doubt, test::says("lab1/copy came late, but an earlier version"));
  CHECK(lateness(9 * day, {3}, {{.kind = Adjustment::Kind::extension, .amount = 2}}).days == 0);
  CHECK(lateness(9 * day, {3}, {{.kind = Adjustment::Kind::days_late, .amount = 1}}).days == 1);
}
