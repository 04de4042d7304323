// When a hand-in came, from the status in Moodle's worksheet: "Submitted - 4 days 2 hours late".
#pragma once

#include <cstddef>
#include <optional>

#include "grading/grades/roster.h"

namespace labrun::grading {

// Empty if the row tells of no hand-in, as when the worksheet is older than the download.
std::optional<Arrival> arrival_at(const Roster& worksheet, std::size_t row);

}  // namespace labrun::grading
