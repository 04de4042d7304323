#include "grading/judging/folder_guard.h"

#include <sys/stat.h>

#include <algorithm>
#include <fstream>
#include <set>

#include "support/error.h"
#include "support/files.h"
#include "support/json.h"
#include "support/lists.h"

namespace labrun::grading {
namespace {

constexpr std::string_view whole_course = "*";
constexpr std::string_view mark_of_a_page = R"(name="generator" content="labrun")";

// Every file that a run may replace or remove.
std::vector<fs::path> outputs_in(const GradingFolder& folder) {
  std::vector<fs::path> files = folder.outputs();
  std::error_code absent;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder.feedback(), absent)) {
    if (entry.path().extension() == ".html" && entry.is_regular_file() &&
        read_file(entry.path()).find(mark_of_a_page) != std::string::npos) {
      files.push_back(entry.path());
    }
  }
  return files;
}

}  // namespace

void make_private(const GradingFolder& folder) {
  umask(S_IRWXG | S_IRWXO);
  std::vector<fs::path> ours = folder.outputs();
  ours.insert(ours.end(), {folder.state(), folder.sources(), folder.feedback(), folder.slurm_logs(),
                           folder.adjustments()});
  std::error_code ignored;
  bool is_all_ours = true;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder.root, ignored)) {
    is_all_ours &= std::ranges::count(ours, entry.path()) > 0;
  }
  if (!fs::exists(folder.state(), ignored)) {
    ours.clear();
  }
  if (is_all_ours) {
    ours.push_back(folder.root);
  }
  for (const fs::path& path : ours) {
    fs::permissions(path, fs::perms::group_all | fs::perms::others_all, fs::perm_options::remove,
                    ignored);
  }
}

EarlierGrades adopt_earlier_outputs(const GradingFolder& folder) {
  EarlierGrades earlier;
  if (fs::exists(folder.write_log()) || !fs::exists(folder.state() / "settings.yaml")) {
    return earlier;
  }
  std::set<std::string> exercises;
  std::set<std::string> students;
  std::ifstream results(folder.results());
  for (std::string line; std::getline(results, line);) {
    if (const auto json = json_in(line); json.is_object()) {
      exercises.insert(json.value("exercise", ""));
      students.insert(json.value(json.value("id", "").empty() ? "student" : "id", ""));
    }
  }
  for (const std::string& exercise : exercises) {
    earlier.only += exercise + ",";
  }
  earlier.students.assign(students.begin(), students.end());
  const fs::path draft = folder.state() / "written.draft";
  WriteLog log(draft);
  for (const fs::path& file : exercises.empty() ? std::vector<fs::path>() : outputs_in(folder)) {
    if (fs::is_regular_file(file)) {
      log.add(read_file(file));
      if (file.extension() == ".csv") {
        write_file(folder.before_upgrade() / file.filename(), read_file(file));
      }
    }
  }
  folder.settle([&](Settings& settings) { settings.only = earlier.only; });
  fs::rename(draft, folder.write_log());
  return earlier;
}

void require_own_outputs(const GradingFolder& folder, const WriteLog& log,
                         const std::vector<fs::path>& inputs) {
  for (const fs::path& file : outputs_in(folder)) {
    std::error_code absent;
    if (std::ranges::any_of(
            inputs, [&](const fs::path& input) { return fs::equivalent(input, file, absent); })) {
      throw Error(
          "{} is a file that you gave, and `grade` would write over it. Give a copy "
          "that is in another folder, or another --out folder.",
          file.string());
    }
    if (!log.wrote(file)) {
      throw Error(
          "{} is not as labrun wrote it, and `grade` would write over it. Move it away, or give "
          "another --out folder. To change a grade, use the adjustments file.",
          file.string());
    }
  }
}

void require_same_assignment(const GradingFolder& folder, const Selection& selection,
                             const std::string& earlier_only) {
  if (earlier_only.empty() || earlier_only == only_of(selection)) {
    return;
  }
  const bool was_whole = earlier_only == whole_course;
  const Selection earlier =
      select(*selection.course, was_whole ? std::vector<std::string>() : std::vector{earlier_only});
  const auto includes = [](const Selection& whole, const Selection& part) {
    return std::ranges::all_of(part.exercises,
                               [&](const Exercise* one) { return whole.has(*one); });
  };
  if (earlier.labs != selection.labs ||
      !(includes(earlier, selection) || includes(selection, earlier))) {
    throw Error(
        "{} has the hand-ins, marks and penalties of another assignment, which was graded {}. Use "
        "that again, or give each assignment an --out folder of its own.",
        folder.root.string(), was_whole ? "without --only" : "with --only " + only_of(earlier));
  }
}

std::string only_of(const Selection& selection) {
  return selection.names.empty() ? std::string(whole_course) : joined(selection.names, ",");
}

}  // namespace labrun::grading
