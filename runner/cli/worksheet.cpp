// labrun worksheet: counting a given kernel's FLOPs and bytes, and predicting its regimes.

#include <sstream>

#include "cli/checking.h"
#include "cli/command_context.h"
#include "cli/context.h"
#include "cli/notebook_prompts.h"
#include "cli/options.h"
#include "cli/prompt.h"
#include "course/typed_values.h"
#include "practice/handing_in.h"
#include "practice/standing.h"
#include "report/render.h"
#include "support/error.h"
#include "support/wording.h"

namespace labrun::worksheet_command {
namespace {

std::vector<Regime> regimes_in(const Arguments& arguments, std::size_t cases) {
  std::vector<Regime> regimes;
  std::istringstream words(arguments.value("--regimes").value_or(""));
  for (std::string word; std::getline(words, word, ',');) {
    regimes.push_back(read_regime(word));
  }
  if (arguments.has("--regimes") && regimes.size() != cases) {
    throw Error("this worksheet needs {}, with commas between them.", counted(cases, "regime"));
  }
  return regimes;
}

void write_options(NotebookWriter& writer, const Exercise& exercise,
                   const std::vector<Sizes>& cases, const Arguments& arguments) {
  const Problem problem = load_problem(exercise);
  const std::vector<Regime> regimes = regimes_in(arguments, cases.size());
  for (std::size_t index = 0; index < cases.size(); ++index) {
    const std::string subject = worksheet_subject(exercise, describe(problem, cases[index]));
    for (const auto& [kind, option] :
         {std::pair{EntryKind::flops, "--flops"}, {EntryKind::bytes, "--bytes"}}) {
      if (const std::optional<std::string> formula = arguments.value(option)) {
        read_number(*formula, cases[index]);
        writer.write(kind, subject, *formula);
      }
    }
    if (!regimes.empty()) {
      writer.write(EntryKind::regime, subject, name_of(regimes[index]));
    }
  }
}

ExitStatus run(const Arguments& arguments) {
  const CommandContext context(arguments);
  const Exercise& exercise = context.exercise(arguments.value("EXERCISE"));
  if (!exercise.worksheet) {
    throw Error("{0} has no worksheet. `labrun show {0}` says what it asks for.", exercise.id());
  }
  make_current(context.workspace(), exercise);
  NotebookWriter writer(context.workspace().notebook_file(exercise.lab));
  if (arguments.has("--flops") || arguments.has("--bytes") || arguments.has("--regimes")) {
    write_options(writer, exercise, exercise.worksheet->cases, arguments);
  } else if (can_ask()) {
    ask_for_worksheet(writer, exercise);
    show("\n");
  }
  note_typed(context.workspace(), exercise.lab, writer.typed());
  Checker checker(context.lookup(), backend_in(arguments));
  const Result result = check_with_progress(
      checker, path_from_here(context.workspace().file_of(exercise)), arguments);
  show(render_check(result, output_terminal()));
  return status_of(result, true);
}

const Registration registration(
    {.name = "worksheet",
     .group = Group::notebook,
     .summary = "Count a given kernel's FLOPs and bytes, and predict what limits its speed",
     .options = {exercise_argument(),
                 {.name = "--flops",
                  .value = "FORMULA",
                  .help = "A formula for the FLOPs of every case, such as '2 * n'"},
                 {.name = "--bytes",
                  .value = "FORMULA",
                  .help = "A formula for the bytes of every case, such as '8 * n'"},
                 {.name = "--regimes",
                  .value = "A,B,...",
                  .help =
                      "What limits each case: compute, memory or overhead, with commas between"},
                 backend_option()},
     .run = run});

}  // namespace
}  // namespace labrun::worksheet_command
