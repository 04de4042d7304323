#include "workspace/lookup.h"

#include <fmt/core.h>

#include <algorithm>

#include "support/error.h"
#include "support/lists.h"
#include "support/wording.h"

namespace labrun {
namespace {

namespace fs = std::filesystem;

// "transpose" for transpose.cu, and for a lower rung's transpose.coalesced.cu.
std::string name_in(const fs::path& path) {
  const std::string name = path.filename().string();
  return name.substr(0, name.find('.'));
}

}  // namespace

bool lies_under(const fs::path& path, const fs::path& folder) {
  std::error_code ignored;
  const fs::path real_path = fs::weakly_canonical(path, ignored);
  const fs::path real_folder = fs::weakly_canonical(folder, ignored);
  return std::ranges::mismatch(real_folder, real_path).in1 == real_folder.end();
}

Lookup::Lookup(const Course& course, fs::path folder)
    : course_(&course), folder_(std::move(folder)), workspace_(find_workspace(course, folder_)) {}

std::vector<std::string> Lookup::expand(const std::string& typed) const {
  const fs::path folder = (folder_ / typed / "").lexically_normal().parent_path();
  const Lab* const lab = course_->find_lab(folder.filename().string());
  if (lab == nullptr || search(typed)) {
    return {typed};
  }
  return mapped(lab->exercises, [&](const Exercise& exercise) {
    return (fs::path(typed) / exercise.file().filename()).string();
  });
}

std::optional<fs::path> Lookup::search(const fs::path& name) const {
  for (const fs::path& folder : {folder_, workspace_.root, course_->labs_folder()}) {
    std::error_code ignored;
    if (fs::is_regular_file(folder / name, ignored)) {
      return folder / name;
    }
  }
  return std::nullopt;
}

fs::path Lookup::locate(const std::string& typed) const {
  // The file that a project was made from often has the project's name, and lies close by.
  if (const Exercise* project =
          course_->find_exercise((fs::path(typed) / "").parent_path().string());
      project != nullptr && project->is_project()) {
    return project->project.string() + ".cu";
  }
  for (const std::string& name : {typed, typed + ".cu"}) {
    if (const std::optional<fs::path> path = search(name)) {
      return *path;
    }
  }
  if (const Exercise* exercise = course_->find_exercise(typed)) {
    return search(exercise->file()).value_or(workspace_.file_of(*exercise));
  }
  std::error_code ignored;
  const Lab* const lab = course_->find_lab(typed);
  if (lab != nullptr || fs::exists(folder_ / typed, ignored)) {
    const Lab& example = lab != nullptr ? *lab : course_->labs.front();
    throw Error("'{}' is not a source file. Name one such as {}.", typed,
                example.exercises.front().file().string());
  }
  const std::string meant =
      nearest(fs::path(typed).replace_extension().string(), course_->exercise_ids());
  if (!meant.empty()) {
    throw Error("there is no file '{}'. Did you mean '{}.cu'?", typed, meant);
  }
  throw Error(
      "there is no file or lab '{}'.{}", typed,
      suggestion(typed, mapped(course_->labs, &Lab::id), " `labrun list` shows the exercises."));
}

const Exercise& Lookup::exercise_of(const fs::path& path, const std::string& typed) const {
  const std::string name = name_in(path);
  const std::string folder = path.lexically_normal().parent_path().filename().string();
  const Exercise* const project =
      course_->find_exercise(fmt::format("{}/{}", projects_lab, folder));
  if (project != nullptr && project->is_project() && lies_under(path, project->project)) {
    return *project;
  }
  const std::string id = folder + "/" + name;
  for (const std::string& candidate : {id, name}) {
    if (const Exercise* exercise = course_->find_exercise(candidate)) {
      return *exercise;
    }
  }
  const std::string meant = nearest(id, course_->exercise_ids());
  throw Error(
      "cannot tell which exercise '{}' is for. Add --as {}.", typed,
      meant.empty() ? "EXERCISE; `labrun list` shows them" : meant + ", if that is the one");
}

Target Lookup::find(const std::string& typed, const std::optional<std::string>& as) const {
  Target target{.path = locate(typed)};
  target.exercise = as ? &course_->exercise(*as) : &exercise_of(target.path, typed);
  target.workspace = find_workspace(*course_, target.path.parent_path());
  std::error_code ignored;
  if (lies_under(target.path, course_->solutions_folder())) {
    target.origin = Origin::solution;
  } else if (fs::equivalent(target.path, target.workspace.file_of(*target.exercise), ignored)) {
    // From inside a workspace, the course's labs/ holds only starters.
    const bool is_starter = target.workspace.root == course_->labs_folder() &&
                            workspace_.root != course_->labs_folder();
    // Another workspace's project of the same name has a grader of its own.
    const bool is_foreign = target.exercise->is_project() &&
                            !lies_under(target.exercise->project, target.workspace.root);
    target.origin = is_starter || is_foreign ? Origin::elsewhere : Origin::workspace;
  }
  return target;
}

}  // namespace labrun
