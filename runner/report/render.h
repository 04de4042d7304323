// The terminal's printers. Each turns data into text, and decides nothing.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "course/course.h"
#include "model/class_standing.h"
#include "model/leaderboard.h"
#include "model/listing.h"
#include "model/result.h"
#include "model/tuning.h"
#include "model/verification.h"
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

std::string render_tuning(const Tuning& tuning, const Terminal& terminal);

std::string render_verification(const Verification& verification, const Terminal& terminal);

// Each line is "FILE:LINE:COLUMN: error: ...", or has `warning` or `note` in place of `error`.
std::string render_gcc(const Result& result);

std::string render_class_standing(const ClassStanding& standing, const Terminal& terminal);
std::string render_leaderboard(const Leaderboard& leaderboard, const Terminal& terminal);
std::string leaderboard_json(const Leaderboard& leaderboard);

// `language` heads the right-hand column: "PTX" or "SASS for sm_90".
void add_listing(Page& page, const Listing& listing, const SourceTexts& sources,
                 std::string_view language);

}  // namespace labrun
