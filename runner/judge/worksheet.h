// Holds a student's counts of FLOPs and bytes against the grader's formulas.
#pragma once

#include <string>
#include <vector>

#include "course/course.h"
#include "model/worksheet.h"
#include "workspace/notebook.h"

namespace labrun {

// One row for each case; none if the exercise has no worksheet.
std::vector<WorksheetRow> judge_worksheet(const Exercise& exercise, const Problem& problem,
                                          const Notebook& notebook);

Count judge_count(const std::string& written, const Sizes& sizes, double truth, double within);

}  // namespace labrun
