#include "project/new_project.h"

#include <fmt/core.h>

#include "project/templates.h"
#include "support/error.h"
#include "support/files.h"
#include "support/lines.h"
#include "workspace/projects.h"

namespace labrun {
namespace {

// Whoever grades a class takes Vector-Add.cu and vector_add-2.cu for vector_add.cu.
bool passes_for(std::string name, const std::string& other) {
  const auto bare = [](const std::string& text) {
    return replaced(replaced(lower_case(text), "_", ""), "-", "");
  };
  while (bare(name) != bare(other)) {
    const std::size_t dash = name.rfind('-');
    const std::string mark = lower_case(name.substr(dash + 1));
    if (dash == std::string::npos ||
        (mark != "copy" && mark.find_first_not_of("0123456789") != std::string::npos)) {
      return false;
    }
    name.resize(dash);
  }
  return true;
}

}  // namespace

void require_room_for_project(const Course& course, const Workspace& workspace,
                              const std::string& name) {
  require_plain_name(name, "a project");
  if (workspace.root == course.labs_folder()) {
    throw Error(
        "a project needs a workspace, and you are not in one. Make one with `labrun init ~/cuda`, "
        "go into it, and run this again.");
  }
  if (const Lab* lab = course.find_lab(projects_lab); lab != nullptr && !lab->holds_projects()) {
    throw Error("this course has a lab named '{}', which is where your own would go.",
                projects_lab);
  }
  const auto refuse = [&](const std::string& owner) {
    throw Error("'{}' is taken by {}. Choose another name, such as my_{}.", name, owner, name);
  };
  if (name == projects_lab) {
    refuse("the folder that holds your projects");
  }
  for (const Lab& lab : course.labs) {
    if (lower_case(name) == lower_case(lab.id)) {
      refuse("the lab " + lab.id);
    }
    for (const Exercise& exercise : lab.exercises) {
      if (exercise.is_project()
              ? lower_case(name) == lower_case(exercise.name)
              : passes_for(name, exercise.name) || passes_for(name, lab.id + exercise.name)) {
        refuse((exercise.is_project() ? "your project " : "the exercise ") + exercise.id());
      }
    }
  }
}

Scaffold add_project(const Workspace& workspace, const std::string& name, const TriedProblem& tried,
                     const Origins& origins) {
  const Source& baseline = origins.baseline;
  Problem problem = tried.problem;
  const Exercise project = project_in(workspace, name);
  Scaffold scaffold;
  scaffold.add_source(workspace.file_of(project), baseline, "the kernel that you make faster");
  scaffold.add({project.project / project_notes, filled("notes.md"), "your notes, for the report"});
  scaffold.add_source(
      project.project / project_baseline, baseline,
      origins.against
          ? "the baseline: its time is the one to beat"
          : "the baseline: its outputs are the right ones, and its time is the one to beat");
  if (origins.against) {
    problem.against = project_reference;
    scaffold.add_source(project.project / project_reference, *origins.against,
                        "the reference: its outputs are the right ones");
  }
  for (NamedCase& saved : problem.named_cases) {
    for (auto* const files : {&saved.inputs, &saved.expected}) {
      const bool are_inputs = files == &saved.inputs;
      for (auto& [buffer, file] : *files) {
        const std::string copy =
            fmt::format("{}/{}{}.npy", saved.name, buffer, are_inputs ? "" : ".expected");
        scaffold.add({project.project / copy, read_file(file),
                      are_inputs ? "a saved input" : "an expected output"});
        file = copy;
      }
    }
  }
  scaffold.add({project.grader, grader_text(problem, project_baseline, tried.unreached),
                "its cases and tolerances"});
  scaffold.add(
      {project.project / project_record, filled(project_record, {{"NAME", name}}), "its title"});
  scaffold.write([&] { load_problem(project); });
  return scaffold;
}

}  // namespace labrun
