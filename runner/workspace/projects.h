// A student's own projects: exercises that live in the workspace, and earn no points.
#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>

#include "course/project_files.h"
#include "workspace/worklog.h"
#include "workspace/workspace.h"

namespace labrun {

// The project of this name, whether or not it exists yet.
Exercise project_in(const Workspace& workspace, const std::string& name);

// Makes the workspace's projects the course's last lab. A mistake in one waits for `load_problem`,
// so that it stops no other exercise. Whatever grades or ships a course must not call this.
void add_projects(Course& course, const Workspace& workspace);

struct ProjectCount {
  std::string_view measure;
  std::string_view noun;
};

// What each check of a project keeps of the simulator's counts.
inline constexpr auto project_counts = std::to_array<ProjectCount>({
    {"global_load_sectors", "sectors loaded"},
    {"global_store_sectors", "sectors stored"},
    {"global_atomics", "global atomics"},
    {"shared_load_wavefronts", "turns of shared loads"},
    {"shared_store_wavefronts", "turns of shared stores"},
    {"warp_instructions", "warp instructions"},
    {"threads", "threads in the largest launch"},
    {"launches", "launches"},
});

// The counts that differ from the baseline's on the same case, or all if the step has none to hold
// them against. Empty if nothing was counted.
std::string counts_in_words(const WorklogStep& step, const Experiment& version);

// A unified diff from the version before. Empty for the first, and if either's text was not kept.
std::string diff_of_version(const WorklogStep& step, std::size_t index);

// "Baseline" or "Version 2".
std::string version_name(const WorklogStep& step, std::size_t index);

}  // namespace labrun
