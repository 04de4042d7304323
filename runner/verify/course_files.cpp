#include "verify/course_files.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "compile/source.h"
#include "course/demonstrations.h"
#include "course/lesson.h"
#include "course/questions.h"
#include "support/error.h"
#include "support/files.h"
#include "support/lines.h"
#include "support/wording.h"
#include "verify/probe.h"
#include "workspace/workspace.h"

namespace labrun {
namespace {

class Listing {
 public:
  void add(const fs::path& file) { files_.insert(file.lexically_normal()); }
  bool has(const fs::path& file) const { return files_.contains(file.lexically_normal()); }

  void add_lab(const Course& course, const Lab& lab, bool with_graders) {
    for (const fs::path& file : lab.files) {
      add(file);
    }
    if (!load_demonstrations(course, lab).empty()) {
      add(course.demo_file(lab));
    }
    add(course.questions_file(lab));
    if (fs::exists(course.questions_file(lab))) {
      add(course.answers_file(lab));
    }
    for (const Exercise& exercise : lab.exercises) {
      add(course.lesson_file(exercise));
      add_source(course.starter_file(exercise));
      for (const Rung& rung : exercise.rungs) {
        add_source(course.solution_file(exercise, rung));
      }
      if (with_graders) {
        add_grader(exercise.grader);
      }
    }
  }

 private:
  void add_source(const fs::path& file) {
    if (fs::exists(file)) {
      add(file);
      for (const Header& header : read_source(file).headers) {
        add(file.parent_path() / header.name);
      }
    }
  }

  void add_grader(const fs::path& file) {
    const Problem problem = load_grader(file);
    add(file);
    add_source(problem.reference);
    for (const Case& one : problem.all_cases()) {
      add(one.photo);
    }
  }

  std::set<fs::path> files_;
};

// Hidden files, and what a student who works in the course's own labs/ leaves there.
bool is_no_part_of(const Course& course, const fs::path& path) {
  return path.filename().string().starts_with('.') || path.filename() == notebook_name ||
         path == Workspace{course.labs_folder()}.pictures_folder();
}

void add_unlisted(Claim& claim, const Course& course, const Listing& listing,
                  const fs::path& folder) {
  std::error_code absent;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, absent)) {
    if (is_no_part_of(course, entry.path()) || listing.has(entry.path())) {
      continue;
    }
    if (entry.is_directory() && !entry.is_symlink()) {
      add_unlisted(claim, course, listing, entry.path());
    } else {
      claim.faults.push_back(
          fmt::format("{} is unlisted: no exercise uses it, and no lab names it under 'files'.",
                      entry.path().lexically_relative(course.root).string()));
    }
  }
}

}  // namespace

Claim check_lesson(const Course& course, const Exercise& exercise) {
  Claim claim = claim_about(course, exercise.id(), "lesson", course.lesson_file(exercise));
  const Lesson lesson = load_lesson(course, exercise);
  if (!lesson.text.starts_with("# ")) {
    claim.faults.emplace_back("It does not start with a title. Make its first line '# Title'.");
  }
  if (lesson.hints.size() < 2 || lesson.hints.size() > 3) {
    claim.faults.push_back(
        fmt::format("It has {}, and needs two or three, under '## Hint 1' and so on.",
                    counted(lesson.hints.size(), "hint")));
  }
  if (std::ranges::count(lesson.hints, "") > 0) {
    claim.faults.emplace_back("One of its hints is empty.");
  }
  return claim;
}

std::vector<Claim> check_drafts(const Course& course, const Exercise& exercise) {
  constexpr std::string_view mark = "TO WRITE";
  std::vector<Claim> claims;
  const auto search = [&](const fs::path& file, const std::string& opening) {
    Claim claim = claim_about(course, exercise.id(), "draft", file);
    const std::string text = fs::is_regular_file(file) ? read_file(file) : "";
    int number = 0;
    for (const std::string_view line : lines_of(text)) {
      ++number;
      if (const std::size_t at = line.find(opening); at != std::string_view::npos) {
        claim.faults.push_back(
            fmt::format("Line {} is marked {}:{}", number, mark, line.substr(at + opening.size())));
      }
    }
    if (!claim.faults.empty()) {
      claims.push_back(claim);
    }
  };
  for (const fs::path& file :
       {course.lesson_file(exercise), course.solutions_folder() / exercise.file()}) {
    search(file, fmt::format("{}:", mark));
  }
  std::vector<fs::path> listings = course.find_lab(exercise.lab)->files;
  std::erase_if(listings, [](const fs::path& file) { return file.extension() != ".yaml"; });
  listings.push_back(course.root / "course.yaml");
  for (const fs::path& file : listings) {
    search(file, fmt::format("{} for {}:", mark, exercise.id()));
  }
  return claims;
}

Claim check_questions(const Course& course, const Lab& lab, bool has_solutions) {
  Claim claim = claim_about(course, lab.id, "questions", course.questions_file(lab));
  try {
    for (const Question& question : load_questions(course, lab)) {
      if (has_solutions && !question.key) {
        claim.faults.push_back(
            fmt::format("'{}' has no answer in {}.", question.id,
                        course.answers_file(lab).lexically_relative(course.root).string()));
      }
    }
  } catch (const Error& mistake) {
    claim.faults.emplace_back(mistake.what());
  }
  return claim;
}

Claim check_files(const Course& course, const Lab* only) {
  Claim claim =
      claim_about(course, only == nullptr ? "" : only->id, "files", course.root / "course.yaml");
  try {
    Listing listing;
    for (const Lab& lab : course.labs) {
      listing.add_lab(course, lab, only == nullptr);
    }
    for (const fs::path& folder : {course.labs_folder(), course.solutions_folder()}) {
      add_unlisted(claim, course, listing, only == nullptr ? folder : folder / only->id);
    }
    if (only == nullptr) {
      add_unlisted(claim, course, listing, course.root / "graders");
    }
    std::ranges::sort(claim.faults);
  } catch (const Error& mistake) {
    claim.not_judged = mistake.what();
  }
  return claim;
}

}  // namespace labrun
