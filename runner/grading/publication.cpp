#include "grading/publication.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "execute/compile_job.h"
#include "grading/grades/gradebook.h"
#include "grading/judging/kernel_code.h"
#include "grading/pages/pages.h"
#include "report/text.h"
#include "support/files.h"
#include "support/sha256.h"

namespace labrun::grading {
namespace {

constexpr std::size_t longest_name_in_a_file = 24;  // In characters, of up to four bytes each.
constexpr std::size_t alias_digits = 8;

fs::path draft_of_results(const GradingFolder& folder) {
  return folder.state() / "results.draft";
}

std::string for_a_file_name(const std::string& text) {
  std::string name(first_characters(printable(text), longest_name_in_a_file));
  std::ranges::replace_if(
      name, [](unsigned char byte) { return byte < 0x80 && std::isalnum(byte) == 0; }, '_');
  return name;
}

// The starter, the reference and the solutions of each exercise that has kernels to compare.
ShippedCode shipped_code(const ClassSummary& summary, const Grader& grader) {
  const Course& course = *grader.selection.course;
  ShippedCode shipped;
  for (const ExerciseSummary& entry : summary.exercises) {
    const Exercise& exercise = *entry.exercise;
    const auto add = [&](const fs::path& file, const std::string& name) {
      if (entry.by_kernel_code.empty() || !fs::exists(file)) {
        return;
      }
      try {
        CompileJob job({read_source(file), Build::optimised}, Author::course);
        shipped[{exercise.id(), kernel_code_of(job.result())}] = name;
      } catch (const Error&) {
        return;  // That is for `verify` to report, and must not keep a class from its grades.
      }
    };
    for (const Rung& rung : exercise.rungs) {
      const fs::path solution = course.solution_file(exercise, rung);
      add(solution, solution.lexically_relative(course.root).string());
    }
    const fs::path& reference = grader.keys.standard(exercise.id()).problem.reference;
    add(reference, reference.lexically_relative(course.root).string());
    add(course.starter_file(exercise), "");
  }
  return shipped;
}

}  // namespace

Publication::Publication(const Grader& grader, GradingFolder folder, WriteLog& log,
                         std::string secret)
    : grader_(grader),
      folder_(std::move(folder)),
      log_(log),
      uploads_(grader, folder_),
      secret_(std::move(secret)),
      marks_(grader.adjustments.marks()),
      summary_(grader.selection),
      results_(draft_of_results(folder_), std::ios::binary) {
  require_results_written();
}

void Publication::add(const Grade& grade) {
  const Identity& student = grade.student->identity;
  const Backend backend = grader_.keys.conditions().backend;
  const std::string alias =
      secret_.empty() ? "" : "student " + sha256(secret_ + student.label()).substr(0, alias_digits);
  const std::string file = page_name(student);
  summary_.add(grade, alias.empty() ? student.name : alias, file, backend);
  if (gradebook_.empty()) {
    gradebook_ = csv_line(gradebook_header(grade, marks_));
  }
  gradebook_ += csv_line(gradebook_row(grade, marks_, backend));
  const std::string page = feedback_page(grade, grader_, alias);
  log_.write(folder_.feedback() / file, page);
  uploads_.add(grade, page);
  results_ << result_lines(grade, grader_.keys);
  require_results_written();
}

ClassSummary Publication::finish() {
  results_.close();
  require_results_written();
  summary_.compare_kernels(shipped_code(summary_, grader_));
  log_.publish(draft_of_results(folder_), folder_.results());
  uploads_.finish(log_);
  log_.write(folder_.class_page(), class_page(summary_, grader_, !secret_.empty()));
  log_.write(folder_.attention(), concerns_text(summary_));
  log_.write(folder_.gradebook(), gradebook_);
  remove_old_pages();
  return std::move(summary_);
}

std::string Publication::page_name(const Identity& student) {
  const std::string stem =
      for_a_file_name(student.name) + (student.id.empty() ? "" : "-" + for_a_file_name(student.id));
  // A changed name gets a mark of the whole one, so that it stays the same when others join.
  std::string name = stem;
  if (student.id.empty() && stem != student.name) {
    name += "-" + sha256(student.name).substr(0, 4);
  }
  const std::string first = name;
  for (int copy = 2;
       !log_.wrote(folder_.feedback() / (name + ".html")) || !pages_.insert(name + ".html").second;
       ++copy) {
    name = fmt::format("{}-{}", first, copy);
  }
  return name + ".html";
}

// Those of students who have left the download, and drafts that a killed run left.
void Publication::remove_old_pages() const {
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_.feedback())) {
    const std::string name = entry.path().filename().string();
    const bool is_draft = name.ends_with(".tmp") && name.find(".html.") != std::string::npos;
    if (is_draft ||
        (name.ends_with(".html") && !pages_.contains(name) && log_.wrote(entry.path()))) {
      fs::remove(entry.path());
    }
  }
}

void Publication::require_results_written() {
  if (!results_) {
    fail_to_write(draft_of_results(folder_));
  }
}

}  // namespace labrun::grading
