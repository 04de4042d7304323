// labrun predict and labrun worklog: what the student expects, and how it turned out.
#include <fmt/core.h>

#include <cctype>

#include "cli/command_context.h"
#include "cli/context.h"
#include "cli/notebook_prompts.h"
#include "cli/options.h"
#include "cli/prompt.h"
#include "course/typed_values.h"
#include "practice/handing_in.h"
#include "practice/standing.h"
#include "practice/untimed.h"
#include "report/json.h"
#include "report/render_notebook.h"
#include "support/error.h"
#include "support/wording.h"

namespace labrun::predict_command {
namespace {

// A prediction made after the check is answered at once, unless a GPU has done that.
void answer_prediction(const CommandContext& context, const Exercise& exercise) {
  const ExerciseScore score = scoreboard_of(context.course(), context.workspace()).of(exercise);
  if (score.done() && !score.best_speed && !exercise.is_project()) {
    say(recording_in_words(Recordings(context.course()), exercise, exercise.rungs.back()));
  }
}

ExitStatus run_predict(const Arguments& arguments) {
  const CommandContext context(arguments);
  std::optional<std::string> name = arguments.value("EXERCISE");
  std::optional<std::string> percent = arguments.value("PERCENT");
  if (name && !percent && std::isdigit(static_cast<unsigned char>((*name)[0])) != 0) {
    std::swap(name, percent);
  }
  const Exercise& exercise = context.exercise(name);
  const std::filesystem::path file = context.workspace().notebook_file(exercise.lab);
  if (exercise.worksheet || !load_problem(exercise).timed) {
    throw Error(
        exercise.worksheet
            ? fmt::format("the predictions of {0} go in its worksheet: labrun worksheet {0}",
                          exercise.id())
            : fmt::format("{} is not timed, so there is no speed to predict.", exercise.id()));
  }
  NotebookWriter writer(file);
  // A project's next hypothesis does not inherit the prediction of a version that has been tried.
  if (exercise.is_project() && arguments.has("--because") &&
      !step_of(exercise, Notebook::load(file), read_history(context.workspace().history_file()))
           .prediction &&
      !percent) {
    writer.write(EntryKind::prediction, exercise.name, "");
  }
  if (percent) {
    read_prediction(*percent);
    writer.write(EntryKind::prediction, exercise.name, *percent);
  }
  if (const std::optional<std::string> reason = arguments.value("--because")) {
    writer.write(EntryKind::hypothesis, exercise.name, *reason);
  } else if (!percent && can_ask()) {
    ask_for_prediction(writer, exercise);
  }
  if (exercise.is_project() && (percent || arguments.has("--because"))) {
    make_current(context.workspace(), exercise);
    say(fmt::format("That is saved for your next version. Edit {}, then run `labrun check {}`.",
                    path_from_here(context.workspace().file_of(exercise)), exercise.name));
    return ExitStatus::success;
  }
  if (const std::string trouble =
          hand_in_notebook(context.course(), context.workspace(), exercise.lab, writer.typed());
      !trouble.empty()) {
    say(trouble);
  }
  const std::optional<double> kept = Notebook::load(file).prediction(exercise);
  say(kept ? fmt::format("You predict {}% for {}. It is kept in {}.", figure(*kept), exercise.id(),
                         path_from_here(file))
           : fmt::format("There is no prediction yet. Give one as in `labrun predict {} 50`.",
                         exercise.id()));
  if (kept) {
    answer_prediction(context, exercise);
  }
  return ExitStatus::success;
}

// The project that was named, or with no name the one that the student is at; else null.
const Exercise* project_meant(const CommandContext& context,
                              const std::optional<std::string>& named) {
  const Exercise* const exercise = context.course().find_exercise(
      named ? std::filesystem::path(*named).replace_extension().string()
            : read_bookmark(context.workspace()).exercise);
  return exercise != nullptr && exercise->is_project() ? exercise : nullptr;
}

ExitStatus run_worklog(const Arguments& arguments) {
  const CommandContext context(arguments);
  const std::optional<std::string> named = arguments.value("LAB");
  const std::vector<Attempt> history = read_history(context.workspace().history_file());
  const Exercise* const project = project_meant(context, named);
  std::vector<Worklog> worklogs;
  for (const Lab& lab : context.course().labs) {
    const auto notebook = [&] { return Notebook::load(context.workspace().notebook_file(lab.id)); };
    if (project != nullptr) {
      if (lab.holds_projects()) {
        worklogs.push_back({&lab, {step_of(*project, notebook(), history)}});
      }
    } else if (named ? &lab == &context.lab(*named) : !lab.ladder.empty() && !lab.track) {
      worklogs.push_back(worklog_of(lab, notebook(), history));
    }
  }
  if (worklogs.empty()) {
    throw Error("no lab of this course has a ladder. Name the lab that you want the worklog of.");
  }
  if (arguments.has("--json")) {
    show(worklog_json(worklogs));
    return ExitStatus::success;
  }
  for (const Worklog& worklog : worklogs) {
    show((&worklog == &worklogs.front() ? "" : "\n") + render_worklog(worklog, output_terminal()));
  }
  return ExitStatus::success;
}

const Registration predict_registration(
    {.name = "predict",
     .group = Group::notebook,
     .summary = "Write down the speed that you expect, and why",
     .options = {exercise_argument(),
                 {.name = "PERCENT",
                  .help = "Your prediction, in percent of the baseline's speed; labrun asks if you "
                          "leave it out"},
                 {.name = "--because",
                  .value = "TEXT",
                  .help = "Your reason (hypothesis), which `labrun worklog` shows later"}},
     .run = run_predict});

const Registration worklog_registration(
    {.name = "worklog",
     .group = Group::notebook,
     .summary = "Show each hypothesis beside the checks that followed it",
     .options =
         {{.name = "LAB",
           .help =
               "A lab or a project; by default, your current one, or the labs that have a ladder"},
          json_option()},
     .run = run_worklog});

}  // namespace
}  // namespace labrun::predict_command
