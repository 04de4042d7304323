// Says when each phase of a check ended, in the debug log (SPDLOG_LEVEL=debug).
#pragma once

#include <string_view>

namespace labrun {

// To standard error.
void start_log(bool verbose);

// The time shown is since labrun started, in its child processes too.
void log_phase(std::string_view what);

bool logs_phases();

}  // namespace labrun
