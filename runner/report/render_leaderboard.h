// A Leaderboard for the terminal, and as JSON.
#pragma once

#include <string>

#include "model/leaderboard.h"
#include "report/terminal.h"

namespace labrun {

std::string render_leaderboard(const Leaderboard& leaderboard, const Terminal& terminal);
std::string leaderboard_json(const Leaderboard& leaderboard);

}  // namespace labrun
