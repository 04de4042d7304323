// Keeps `grade` from replacing a person's file, from mixing two assignments in one folder, and from
// showing a class's work to the machine's other users.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "grading/judging/grading_folder.h"
#include "grading/judging/write_log.h"
#include "grading/selection.h"

namespace labrun::grading {

// Whatever this process writes from now on is its user's alone too. A folder that holds other
// things than labrun's keeps its own permissions.
void make_private(const GradingFolder& folder);

// What a folder from before the write log and the receipts is known to have graded.
struct EarlierGrades {
  std::string only;                   // The exercises, as --only takes them.
  std::vector<std::string> students;  // Their ids, or their names if they have none.
};

// Starts the write log of such a folder, and keeps a copy of the tables that someone may have
// edited. Empty for any other folder.
EarlierGrades adopt_earlier_outputs(const GradingFolder& folder);

// Throws Error if an output would replace one of `inputs`, or a file that labrun did not write.
void require_own_outputs(const GradingFolder& folder, const WriteLog& log,
                         const std::vector<std::filesystem::path>& inputs);

// Throws Error unless the selection is the earlier one, or more or less of the same labs.
void require_same_assignment(const GradingFolder& folder, const Selection& selection,
                             const std::string& earlier_only);

// The selection as Settings::only holds it.
std::string only_of(const Selection& selection);

}  // namespace labrun::grading
