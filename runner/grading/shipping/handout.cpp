#include "grading/shipping/handout.h"

#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <array>
#include <map>

#include "course/calibration.h"
#include "execute/compiled_reference.h"
#include "grading/intake/copies.h"
#include "grading/shipping/starter_audit.h"
#include "support/error.h"
#include "support/files.h"
#include "support/worker_pool.h"
#include "workspace/lookup.h"

namespace labrun::grading {
namespace {

using Texts = std::map<fs::path, std::string>;

// What builds and explains the runner. The tests and benchmarks hold working answers, and the git
// history holds everything, so they are not here.
constexpr std::array runner_parts{"labrun",  "CMakeLists.txt", "cmake",        "runner",
                                  "scripts", "docs",           "README.md",    "CHANGELOG.md",
                                  "LICENSE", ".gitignore",     ".devcontainer"};

// What an editor leaves, and a folder that `grade` or `init` has made.
bool is_private(const fs::path& path) {
  const std::string name = path.filename().string();
  return name.starts_with('.') || name.starts_with('#') || name.ends_with('~') ||
         name.ends_with(".bak") || name.ends_with(".orig") || name == "answers.yaml" ||
         fs::exists(path / ".grading") || fs::exists(path / ".labrun");
}

void collect(const fs::path& path, const Course& course, std::set<fs::path>& files) {
  if (fs::is_regular_file(path)) {
    files.insert(path.lexically_normal().lexically_relative(course.root));
  } else if (fs::is_directory(path)) {
    for (const fs::directory_entry& entry : fs::directory_iterator(path)) {
      if (!is_private(entry.path())) {
        collect(entry.path(), course, files);
      }
    }
  }
}

void collect_source(const fs::path& file, const Course& course, std::set<fs::path>& files) {
  collect(file, course, files);
  for (const Header& header : read_source(file).headers) {
    collect(file.parent_path() / header.name, course, files);
  }
}

void collect_exercise(const Course& course, const Exercise& exercise, NamedFiles& files) {
  const Problem problem = load_problem(exercise);
  collect_source(course.starter_file(exercise), course, files.open);
  collect(course.lesson_file(exercise), course, files.open);
  collect(exercise.grader, course, files.open);
  collect_source(problem.reference, course, files.references);
  for (const Case& one : problem.all_cases()) {
    collect(one.photo, course, files.open);
  }
}

const WorkerJob<Problem, std::string> reference_job("compile a reference",
                                                    [](const Problem& problem, const StepReport&) {
                                                      return compile_reference(problem);
                                                    });

// Each grader's YAML as it goes out, and each reference in compiled form.
Texts compiled_graders(const Course& course, const ProgressReport& progress) {
  Texts texts;
  std::map<fs::path, Problem> references;
  for (const Exercise* exercise : course.exercises()) {
    const Problem problem = load_problem(*exercise);
    const fs::path compiled =
        fs::path(problem.reference).replace_extension(compiled_reference_extension);
    YAML::Node grader = YAML::Load(read_file(exercise->grader));
    grader["reference"] = compiled.lexically_relative(exercise->grader.parent_path()).string();
    texts[exercise->grader.lexically_relative(course.root)] = YAML::Dump(grader) + "\n";
    references.emplace(compiled.lexically_normal().lexically_relative(course.root), problem);
  }
  const std::vector<std::pair<fs::path, Problem>> jobs(references.begin(), references.end());
  std::size_t done = 0;
  run_side_by_side(jobs.size(), default_workers(), [&](std::size_t index, WorkerPool& pool) {
    return [&, index, compiled = pool.run(reference_job, jobs[index].second)] {
      texts[jobs[index].first] = compiled;
      progress("Compiling references", ++done, jobs.size());
      return true;
    };
  });
  return texts;
}

// The runner's folders are not the course's to name, so a kernel that someone left there is caught
// by its code.
void add_runner(const Course& course, const NamedFiles& named, std::set<fs::path>& files) {
  std::set<fs::path> answers = named.references;
  collect(course.solutions_folder(), course, answers);
  std::set<std::string> codes;
  for (const fs::path& answer : answers) {
    codes.insert(code_of(read_file(course.root / answer)));
  }
  std::set<fs::path> parts;
  for (const char* const part : runner_parts) {
    collect(course.root / part, course, parts);
  }
  for (const fs::path& file : parts) {
    if (file.extension() == ".cu" && codes.contains(code_of(read_file(course.root / file)))) {
      throw Error("{} has the code of a solution or a reference. Move it away first.",
                  (course.root / file).string());
    }
  }
  files.merge(parts);
}

}  // namespace

NamedFiles named_files(const Course& course) {
  NamedFiles files;
  for (const fs::path& file :
       {course.root / "course.yaml", calibration_file(course), course.root / "recordings.json"}) {
    collect(file, course, files.open);
  }
  for (const Lab& lab : course.labs) {
    collect(course.questions_file(lab), course, files.open);
    for (const fs::path& file : lab.files) {
      if (!lies_under(file, course.solutions_folder())) {
        collect(file, course, files.open);
      }
    }
    for (const Exercise& exercise : lab.exercises) {
      collect_exercise(course, exercise, files);
    }
  }
  // A lab may list a reference's header, to say that it is in use.
  std::erase_if(files.open, [&](const fs::path& file) {
    return files.references.contains(file) && *file.begin() == "graders";
  });
  for (const fs::path& file : files.open) {
    if (*file.begin() == ".." || lies_under(course.root / file, course.solutions_folder())) {
      throw Error("{} leads into solutions/ or out of the course, so it cannot be handed out.",
                  (course.root / file).string());
    }
  }
  return files;
}

Handout write_handout(const Course& course, const fs::path& folder,
                      const ProgressReport& progress) {
  if (fs::exists(folder) && !(fs::is_directory(folder) && fs::is_empty(folder))) {
    throw Error("{} already exists, and might hold solutions. Name a new or empty folder.",
                folder.string());
  }
  const NamedFiles named = named_files(course);
  std::set<fs::path> files = named.open;
  if (fs::exists(course.root / "runner") && fs::exists(course.root / "labrun")) {
    add_runner(course, named, files);
  }
  require_no_copied_answers(course);
  const Texts graders = compiled_graders(course, progress);
  Handout handout{.remarks = judge_starters(course, progress)};
  std::ranges::move(starters_that_solve_others(course), std::back_inserter(handout.remarks));

  std::set<fs::path> present;
  collect(course.labs_folder(), course, present);
  std::ranges::set_difference(present, files, std::back_inserter(handout.left_out));
  for (const auto& [file, text] : graders) {
    files.erase(file);
    write_file(folder / file, text);
  }
  for (const fs::path& file : files) {
    fs::create_directories((folder / file).parent_path());
    fs::copy_file(course.root / file, folder / file);
    fs::permissions(folder / file, fs::perms::owner_write, fs::perm_options::add);
  }
  handout.files = files.size() + graders.size();
  return handout;
}

}  // namespace labrun::grading
