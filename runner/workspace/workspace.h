// Where the course is, and the Workspace: the folder with a student's own files and history.
#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "course/course.h"
#include "workspace/notebook.h"

namespace labrun {

// The folder of a workspace that has NAME.cu for each project, and beside it a folder NAME.
inline constexpr std::string_view projects_lab = "projects";

struct Workspace {
  std::filesystem::path root;

  std::filesystem::path file_of(const Exercise& exercise) const { return root / exercise.file(); }
  std::filesystem::path notebook_file(const std::string& lab) const {
    // In a workspace that is handed in whole, that of the projects must not pass for a lab's.
    return root / lab / (lab == projects_lab ? "hypotheses.txt" : notebook_name);
  }
  std::filesystem::path pictures_folder() const { return root / "pictures"; }
  std::filesystem::path record_file() const { return root / ".labrun" / "workspace.json"; }
  std::filesystem::path history_file() const { return root / ".labrun" / "history.jsonl"; }
  std::filesystem::path bookmark_file() const { return root / ".labrun" / "bookmark.json"; }
  std::filesystem::path backups_folder() const { return root / ".labrun" / "backups"; }
};

// Of each file as the course last gave it, by its path in the workspace. They tell an edit from
// an old starter.
using StarterDigests = std::map<std::string, std::string>;

// Empty if the record is missing or damaged, so that every file then counts as edited.
StarterDigests read_starter_digests(const Workspace& workspace);

// With no `course`, the record keeps the one that it has.
void write_record(const Workspace& workspace, const std::filesystem::path& course,
                  const StarterDigests& starters);

// How far the student has read. Losing it costs nothing else, so a damaged one reads as empty.
struct Bookmark {
  std::string exercise;
  std::map<std::string, std::size_t> hints;  // How many have been shown, by exercise.
};

Bookmark read_bookmark(const Workspace& workspace);
void write_bookmark(const Workspace& workspace, const Bookmark& bookmark);

// The nearest folder at or above `folder` that has a workspace's record.
std::optional<Workspace> workspace_above(const std::filesystem::path& folder);

// The workspace around `folder`, or else the course's own labs/.
Workspace find_workspace(const Course& course, const std::filesystem::path& folder);

// The places where a course is looked for, in order.
struct CoursePlaces {
  std::optional<std::filesystem::path> option;       // --course
  std::optional<std::filesystem::path> environment;  // LABRUN_COURSE
  std::optional<Workspace> workspace;
  std::filesystem::path program;  // The running binary.
  std::filesystem::path source_tree;
};

// The folder that holds course.yaml. A place that someone named and that has none is an Error,
// since going on would judge against another course.
std::filesystem::path find_course(const CoursePlaces& places);

}  // namespace labrun
