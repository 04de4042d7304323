// The zip that a student hands in.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "grading/intake/student.h"
#include "grading/selection.h"
#include "workspace/workspace.h"

namespace labrun::grading {

struct Packed {
  std::vector<std::string> paths;
  Contents contents;  // What the grader's own reader made of the finished zip.
};

// The selection's files with their headers and notebooks, and `extras` such as a report.
Packed pack(const Selection& selection, const Workspace& workspace,
            const std::vector<std::filesystem::path>& extras, const std::filesystem::path& zip);

}  // namespace labrun::grading
