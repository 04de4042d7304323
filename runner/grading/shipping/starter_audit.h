// Makes sure that no starter about to be handed out is an answer.
#pragma once

#include <string>
#include <vector>

#include "course/course.h"
#include "grading/judging/judge_queue.h"

namespace labrun::grading {

// Throws an Error that names each starter with the code of a solution.
void require_no_copied_answers(const Course& course);

// A sentence for each starter that is the solution of another exercise, as when it goes on from
// there.
std::vector<std::string> starters_that_solve_others(const Course& course);

// Judges each starter on the simulator. Throws an Error that names each one that earns all of its
// exercise's points, or more than its first paid rung. Returns a sentence for each that earns less.
std::vector<std::string> judge_starters(const Course& course, const ProgressReport& progress);

}  // namespace labrun::grading
