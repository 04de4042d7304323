// The terminal's printers. Each turns data into text, and decides nothing.
#pragma once

#include <string>
#include <vector>

#include "course/course.h"
#include "model/result.h"
#include "report/terminal.h"
#include "workspace/scoreboard.h"

namespace labrun {

std::string render_check(const Result& result, const Terminal& terminal);

// One line for each of several checked files, and their points.
std::string render_totals(const std::vector<Result>& results, const Terminal& terminal);

std::string render_profile(const ProfileResult& result, const Terminal& terminal);
std::string render_list(const Course& course, const Terminal& terminal);
std::string render_score(const Scoreboard& board, const Terminal& terminal);

// "10 of 10 points proven, speed not measured for 6".
std::string in_words(const Points& points);

// "4 of 6 questions right".
std::string in_words(const Credit& credit);

// "coalesced · 57.9% of a copy's speed", or "not checked yet".
std::string in_words(const ExerciseScore& score);

// "57.9% of a copy's speed".
std::string in_words(const Timing& speed);

}  // namespace labrun
