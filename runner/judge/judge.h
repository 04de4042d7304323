// The judge: pure functions from what running a file showed to what is said about it.
#pragma once

#include "course/course.h"
#include "model/observation.h"
#include "model/result.h"
#include "workspace/notebook.h"

namespace labrun {

// What was run. One case of the user's choosing shows neither that a file is right on every shape
// nor how it does at the sizes that the rungs are set for, so it decides no rung.
enum class Coverage { all_cases, one_case };

// The caller fills in `file` and `sources`. The notebook decides no rung but a worksheet's.
Result judge(const Exercise& exercise, const Problem& problem, const Observation& observation,
             Coverage coverage = Coverage::all_cases, const Notebook& notebook = {});

ProfileResult judge_profile(const Exercise& exercise, const Problem& problem,
                            const Observation& observation);

// The file is correct, and its first rung (or every rung) has not failed.
bool reaches(const Result& result, bool all_rungs);

}  // namespace labrun
