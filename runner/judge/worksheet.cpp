#include "judge/worksheet.h"

#include <cmath>

#include "course/typed_values.h"
#include "support/error.h"

namespace labrun {

Count judge_count(const std::string& written, const Sizes& sizes, double truth, double within) {
  Count count{.written = written, .truth = truth};
  if (written.empty()) {
    count.remark = "not counted yet";
    return count;
  }
  try {
    const double value = read_number(written, sizes);
    count.right = std::abs(value - truth) <= within * truth;
    if (!count.right) {
      count.remark = value < truth ? "too few" : "too many";
    }
  } catch (const Error& mistake) {
    count.remark = mistake.what();
  }
  return count;
}

std::vector<WorksheetRow> judge_worksheet(const Exercise& exercise, const Problem& problem,
                                          const Notebook& notebook) {
  std::vector<WorksheetRow> rows;
  if (!exercise.worksheet) {
    return rows;
  }
  const Worksheet& sheet = *exercise.worksheet;
  for (const Sizes& sizes : sheet.cases) {
    const std::string label = describe(problem, sizes);
    const std::string subject = worksheet_subject(exercise, label);
    rows.push_back({sizes, label,
                    judge_count(notebook.value(EntryKind::flops, subject), sizes,
                                problem.flops(sizes), sheet.flops_within),
                    judge_count(notebook.value(EntryKind::bytes, subject), sizes,
                                problem.bytes(sizes), sheet.bytes_within),
                    notebook.regime(exercise, label)});
  }
  return rows;
}

}  // namespace labrun
