#include "practice/starters.h"

#include <fmt/core.h>

#include <map>

#include "compile/source.h"
#include "course/lesson.h"
#include "practice/editor_files.h"
#include "support/error.h"
#include "support/files.h"
#include "workspace/digest.h"
#include "workspace/lookup.h"

namespace labrun {
namespace {

std::string digest_of_text(const std::string& text) {
  return digest_of({{"", text}});
}

// By their paths in a workspace.
std::map<std::string, std::string> files_for_students(const Course& course) {
  std::map<std::string, std::string> files;
  for (const Exercise* exercise : course.exercises()) {
    files[exercise->file()] = read_file(course.starter_file(*exercise));
    for (const Header& header : read_source(course.starter_file(*exercise)).headers) {
      files[exercise->lab + "/" + header.name] = header.text;
    }
    files[exercise->id() + ".md"] =
        fmt::format("{}\n\nStuck? Run `labrun hint {}`.\n", load_lesson(course, *exercise).text,
                    exercise->id());
  }
  return files;
}

void refuse_unfit_place(const Course& course, const fs::path& folder) {
  if (fs::exists(folder) && !fs::is_directory(folder)) {
    throw Error("{} is a file. Name a folder, which may be new.", folder.string());
  }
  if (folder == course.root || lies_under(folder, course.labs_folder()) ||
      lies_under(folder, course.solutions_folder()) ||
      lies_under(folder, course.root / "graders")) {
    throw Error("{} is part of the course itself. Name another folder, as in `labrun init ~/cuda`.",
                folder.string());
  }
}

// `name` is its path in the workspace.
fs::path back_up_file(const Workspace& workspace, const fs::path& name) {
  fs::path backup;
  for (int number = 1; backup.empty() || fs::exists(backup); ++number) {
    backup = workspace.backups_folder() / name;
    backup.replace_extension(fmt::format(".{}{}", number, name.extension().string()));
  }
  write_file(backup, read_file(workspace.root / name));
  return backup;
}

// Returns false if the student's own text keeps out a version that they have never been given.
bool stock_file(const std::string& name, const std::string& text, StarterDigests& given,
                StarterUpdate& update) {
  const fs::path file = update.workspace.root / name;
  const std::string newest = digest_of_text(text);
  if (!fs::exists(fs::symlink_status(file))) {
    write_file(file, text);
    update.added.push_back(name);
  } else if (const std::string present =
                 fs::is_regular_file(file) ? digest_of_text(read_file(file)) : "none";
             present != newest) {
    if (present != given[name] || fs::is_symlink(file)) {
      return given[name] == newest;
    }
    write_file(file, text);
    update.refreshed.push_back(name);
  }
  given[name] = newest;
  return true;
}

}  // namespace

StarterUpdate stock_workspace(const Course& course, const fs::path& folder,
                              const fs::path& program) {
  StarterUpdate update{
      .workspace = {fs::weakly_canonical(fs::absolute(folder) / "").lexically_normal()}};
  Workspace& workspace = update.workspace;
  if (!workspace.root.has_filename()) {
    workspace.root = workspace.root.parent_path();
  }
  refuse_unfit_place(course, workspace.root);

  StarterDigests given = read_starter_digests(workspace);
  for (const auto& [name, text] : files_for_students(course)) {
    if (!stock_file(name, text, given, update)) {
      update.outdated.push_back(name);
    }
  }
  for (const auto& [name, text] : program.empty() ? std::map<std::string, std::string>()
                                                  : editor_files(workspace.root, program)) {
    const fs::path parent = (workspace.root / name).parent_path();
    const bool has_room = fs::is_directory(parent) || !fs::exists(fs::symlink_status(parent));
    if (!has_room || !stock_file(name, text, given, update)) {
      const fs::path offered = fs::path(editor_folder) / fs::path(name).filename() += ".new";
      write_file(workspace.root / offered, text);
      update.offered[name] = offered;
    }
  }
  write_record(workspace, course.root, given);
  return update;
}

std::optional<fs::path> reset_exercise(const Course& course, const Workspace& workspace,
                                       const Exercise& exercise) {
  if (workspace.root == course.labs_folder()) {
    throw Error(
        "you are not in a workspace, so there is no other copy of the starter to put back. Make a "
        "workspace with `labrun init DIR`. Or, in a git clone, undo your edits with `git "
        "restore`.");
  }
  const fs::path file = workspace.file_of(exercise);
  const std::string starter = read_file(course.starter_file(exercise));
  std::optional<fs::path> backup;
  if (fs::exists(file) && read_file(file) != starter) {
    backup = back_up_file(workspace, exercise.file());
  }
  write_file(file, starter);
  StarterDigests given = read_starter_digests(workspace);
  given[exercise.file()] = digest_of_text(starter);
  write_record(workspace, {}, given);
  return backup;
}

std::vector<RestoredHeader> reset_headers(const Course& course, const Workspace& workspace,
                                          const Exercise& exercise) {
  std::vector<RestoredHeader> restored;
  StarterDigests given = read_starter_digests(workspace);
  for (const Header& header : read_source(course.starter_file(exercise)).headers) {
    const fs::path name = fs::path(exercise.lab) / header.name;
    const fs::path file = workspace.root / name;
    if (!fs::exists(file) || digest_of_text(read_file(file)) != digest_of_text(header.text)) {
      restored.push_back(
          {file, fs::exists(file) ? std::optional(back_up_file(workspace, name)) : std::nullopt});
      write_file(file, header.text);
      given[name] = digest_of_text(header.text);
    }
  }
  write_record(workspace, {}, given);
  return restored;
}

}  // namespace labrun
