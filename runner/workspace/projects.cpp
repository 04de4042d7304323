#include "workspace/projects.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "support/error.h"
#include "workspace/text_diff.h"

namespace labrun {
namespace {

namespace fs = std::filesystem;

bool is_baseline(const Attempt& attempt) {
  return attempt.experiment && attempt.experiment->is_baseline;
}

const Experiment* baseline_for(const WorklogStep& step, const Experiment& version) {
  const Experiment* latest = nullptr;
  for (const Attempt& attempt : step.versions) {
    if (const std::optional<Experiment>& other = attempt.experiment;
        other && other->is_baseline && other->counted_case == version.counted_case) {
      latest = &*other;
    }
  }
  return version.is_baseline ? nullptr : latest;
}

double count_in(const Experiment& experiment, const ProjectCount& count) {
  const auto found = experiment.counts.find(std::string(count.measure));
  return found == experiment.counts.end() ? 0 : found->second;
}

}  // namespace

Exercise project_in(const Workspace& workspace, const std::string& name) {
  const fs::path folder = workspace.root / projects_lab / name;
  return {.lab = std::string(projects_lab),
          .name = name,
          .title = name,
          .grader = folder / project_grader,
          .rungs = {{.name = "correct"}},
          .project = folder};
}

void add_projects(Course& course, const Workspace& workspace) {
  Lab lab{.id = std::string(projects_lab), .title = "Your projects"};
  std::error_code absent;
  for (const fs::directory_entry& entry : fs::directory_iterator(workspace.root / lab.id, absent)) {
    if (!fs::exists(entry.path() / project_record, absent)) {
      continue;
    }
    Exercise& project = lab.exercises.emplace_back(project_in(workspace, entry.path().filename()));
    try {
      project.title = read_project_title(project);
    } catch (const Error&) {
      continue;
    }
  }
  std::ranges::sort(lab.exercises, {}, &Exercise::name);
  if (!lab.exercises.empty() && course.find_lab(lab.id) == nullptr) {
    course.labs.push_back(std::move(lab));
  }
}

std::string counts_in_words(const WorklogStep& step, const Experiment& version) {
  if (version.counts.empty()) {
    return "";
  }
  const Experiment* const baseline = baseline_for(step, version);
  std::string list;
  for (const ProjectCount& count : project_counts) {
    const double now = count_in(version, count);
    const double was = baseline == nullptr ? 0 : count_in(*baseline, count);
    if (now != was) {
      list += fmt::format("{}{} {}{:.0f}", list.empty() ? "" : "; ", count.noun,
                          baseline == nullptr ? "" : fmt::format("{:.0f} → ", was), now);
    }
  }
  return fmt::format("With {}{}: {}.", version.counted_case,
                     baseline == nullptr ? ", the simulator counts"
                                         : ", from the baseline's counts to this version's",
                     list.empty() ? "no change" : list);
}

std::string diff_of_version(const WorklogStep& step, std::size_t index) {
  if (index == 0 || !step.texts.contains(step.versions[index - 1].digest) ||
      !step.texts.contains(step.versions[index].digest)) {
    return "";
  }
  SourceTexts before = step.texts.at(step.versions[index - 1].digest);
  SourceTexts after = step.texts.at(step.versions[index].digest);
  for (const auto& [name, text] : before) {
    after.try_emplace(name);
  }
  std::string diff;
  for (const auto& [name, text] : after) {
    if (const std::string hunks = unified_diff(before[name], text); !hunks.empty()) {
      diff += fmt::format("--- {0}\n+++ {0}\n{1}",
                          name.empty() ? step.exercise->name + ".cu" : name, hunks);
    }
  }
  return diff;
}

std::string version_name(const WorklogStep& step, std::size_t index) {
  if (is_baseline(step.versions[index])) {
    return index == 0 ? "Baseline" : "Baseline again";
  }
  const auto end = step.versions.begin() + static_cast<std::ptrdiff_t>(index + 1);
  return fmt::format("Version {}",
                     std::count_if(step.versions.begin(), end, std::not_fn(is_baseline)));
}

}  // namespace labrun
