// A Grade as a row of grades.csv, and as lines of results.jsonl.
#pragma once

#include <string>

#include "grading/formats/csv.h"
#include "grading/grades/grade.h"

namespace labrun::grading {

// For every output of a run on the simulator.
inline constexpr std::string_view simulator_notice =
    "Graded on the simulator: no speed was measured, and evidence alone earns a rung.";

// Every Grade of a class has the same columns, so any of them gives the header. `marks` are the
// names of all the class's marks.
Row gradebook_header(const Grade& grade, const std::vector<std::string>& marks);
Row gradebook_row(const Grade& grade, const std::vector<std::string>& marks, Backend backend);

// One line for each exercise.
std::string result_lines(const Grade& grade, const RecordKeys& keys);

}  // namespace labrun::grading
