// Copies starters into a workspace, and never at the cost of a student's edit.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "course/course.h"
#include "workspace/workspace.h"

namespace labrun {

// Files by their paths in the workspace.
struct StarterUpdate {
  Workspace workspace;
  std::vector<std::string> added;
  std::vector<std::string> refreshed;  // Untouched, and changed in the course.
  std::vector<std::string> outdated;   // Edited, and changed in the course; left as they are.
  // Settings for an editor or for git that are the student's own, and where labrun's lie instead.
  std::map<std::string, std::string> offered;
};

// Makes `folder` a workspace of the course, or brings one up to date. It gets the starters, their
// headers, the lessons without their hints, and, if `program` is given, settings that let an editor
// start it.
StarterUpdate stock_workspace(const Course& course, const std::filesystem::path& folder,
                              const std::filesystem::path& program = {});

// Puts the starter back. Returns where the student's text went, unless it was the starter's.
std::optional<std::filesystem::path> reset_exercise(const Course& course,
                                                    const Workspace& workspace,
                                                    const Exercise& exercise);

struct RestoredHeader {
  std::filesystem::path file;
  std::optional<std::filesystem::path> backup;  // Empty if the header was missing.
};

// Puts back each header of the starter that is missing or has been changed.
std::vector<RestoredHeader> reset_headers(const Course& course, const Workspace& workspace,
                                          const Exercise& exercise);

}  // namespace labrun
