// labrun report: the workspace's scores, projects, charts, images and source, as one page.
#include <fmt/core.h>

#include "cli/command.h"
#include "cli/command_context.h"
#include "cli/context.h"
#include "cli/options.h"
#include "cli/progress.h"
#include "compile/source.h"
#include "execute/check_runner.h"
#include "judge/judge.h"
#include "practice/experiments.h"
#include "practice/standing.h"
#include "project/templates.h"
#include "report/report_page.h"
#include "support/error.h"
#include "support/files.h"
#include "support/lines.h"
#include "workspace/lookup.h"
#include "workspace/projects.h"

namespace labrun::report_command {
namespace {

// Nothing is timed or recorded, so a report leaves the score as it was.
AnnotatedSource annotate(const Exercise& exercise, const std::filesystem::path& path,
                         const std::string& name, std::uint64_t seed) {
  AnnotatedSource annotated{.result = {.exercise = exercise.id()}};
  try {
    const CheckRequest request{
        .source = read_source(path), .problem = load_problem(exercise), .seed = seed};
    const Observation observation = run_check(request, Progress(name).steps());
    annotated = {judge(exercise, request.problem, observation),
                 judge_profile(exercise, request.problem, observation)};
    annotated.result.sources = texts_of(request.source);
  } catch (const Error& failure) {
    annotated.result.error = failure.what();
  }
  annotated.result.file = name;
  return annotated;
}

// Those that have been checked; before any has, the foot of the first ladder.
std::vector<const Exercise*> worked_on(const Scoreboard& board) {
  std::vector<const Exercise*> exercises;
  for (const LabScore& lab : board.labs) {
    for (const ExerciseScore& score : lab.exercises) {
      if ((score.verdict || score.stale) && !score.exercise->worksheet) {
        exercises.push_back(score.exercise);
      }
    }
  }
  for (const LabScore& lab : board.labs) {
    if (exercises.empty() && !lab.lab->ladder.empty()) {
      exercises.push_back(lab.of(lab.lab->ladder.front()).exercise);
    }
  }
  return exercises;
}

std::vector<AnnotatedSource> sources_of(const Lookup& lookup, const Scoreboard& board,
                                        const Arguments& arguments) {
  const std::uint64_t seed = seed_in(arguments);
  std::vector<AnnotatedSource> sources;
  for (const std::string& typed : arguments.all("FILE")) {
    for (const std::string& file : lookup.expand(typed)) {
      const Target target = lookup.find(file, std::nullopt);
      if (!target.exercise->worksheet) {
        sources.push_back(annotate(*target.exercise, target.path, file, seed));
      }
    }
  }
  if (!arguments.has("FILE")) {
    for (const Exercise* exercise : worked_on(board)) {
      sources.push_back(annotate(*exercise, lookup.workspace().file_of(*exercise),
                                 exercise->file().string(), seed));
    }
  }
  return sources;
}

std::vector<Gallery> galleries_of(const Course& course, const Workspace& workspace) {
  std::vector<Gallery> galleries;
  for (const Exercise* exercise : course.exercises()) {
    const std::filesystem::path folder = workspace.pictures_folder() / exercise->id();
    Gallery gallery{exercise->id()};
    for (const SavedPicture& picture : saved_pictures(folder)) {
      gallery.images.push_back({picture, read_file(picture.file)});
    }
    if (!gallery.images.empty()) {
      gallery.stale = !pictures_are_of(digest_of_file(workspace.file_of(*exercise)), folder);
      galleries.push_back(std::move(gallery));
    }
  }
  return galleries;
}

ProjectWriteUp story_to_hand_in(const Exercise& project, const Workspace& workspace,
                                const std::vector<Attempt>& history) {
  ProjectWriteUp story = story_of(project, workspace, history);
  for (const std::string& mistake : story.mistakes) {
    say(mistake);
  }
  if (story.notes == filled(project_notes)) {
    story.notes.clear();  // They were never written.
  }
  return story;
}

ExitStatus run(const Arguments& arguments) {
  // `labrun report --out lab4/gemm_naive.cu`, with a word left out, must not cost a student a file.
  const std::filesystem::path out = arguments.values.at("--out").back();
  if (!lower_case(out.extension().string()).starts_with(".htm")) {
    throw Error("--out takes a name that ends in .html, such as report.html, not '{}'",
                out.string());
  }
  const CommandContext context(arguments);
  const Course& course = context.course();
  const Workspace& workspace = context.workspace();
  Report report{
      overview_of(course, workspace, scoreboard_of(course, workspace), digests_in(workspace)),
      galleries_of(course, workspace)};
  report.sources = sources_of(context.lookup(), report.overview.board, arguments);
  if (const Lab& last = course.labs.back(); last.holds_projects()) {
    const std::vector<Attempt> history = read_history(workspace.history_file());
    for (const Exercise& project : last.exercises) {
      report.stories.push_back(story_to_hand_in(project, workspace, history));
    }
  }
  write_file(out, render_report(report));
  show(fmt::format("Wrote {}. Open it in a browser; it needs no other file.\n", out.string()));
  return ExitStatus::success;
}

const Registration registration(
    {.name = "report",
     .group = Group::sharing,
     .summary = "Write one HTML page of your scores, projects, charts and annotated source",
     .options =
         {{.name = "--out",
           .value = "FILE.html",
           .help = "The HTML file to write",
           .required = true},
          {.name = "FILE",
           .help =
               "Show the code of only these files or labs; by default, all that you have checked",
           .repeats = true},
          seed_option()},
     .run = run});

}  // namespace
}  // namespace labrun::report_command
