// labrun explain: the story of one element of a file's output.
#include "cli/command.h"
#include "cli/context.h"
#include "cli/options.h"
#include "cli/progress.h"
#include "compile/source.h"
#include "execute/explanation.h"
#include "report/render_explanation.h"
#include "workspace/chosen_card.h"

namespace labrun {
namespace {
namespace explain_command {

ExplainedFile explain_file(const Course& course, const Arguments& arguments) {
  const std::string& file = arguments.values.at("FILE").front();
  const Target target = target_in(course, arguments);
  const Problem problem = load_problem(*target.exercise);
  const ExplainRequest request{
      {.source = read_source(target.path),
       .problem = problem,
       .seed = seed_in(arguments),
       .only_case = case_in(arguments, problem),
       .card = card_for(target, find_workspace(course, std::filesystem::current_path()),
                        arguments.value("--card"))},
      arguments.value("--at").value_or("")};
  const Progress progress(file);
  return {file, texts_of(request.check.source), request.check.seed,
          run_explain(request, [&](const std::string& step) { progress.say(step); })};
}

ExitStatus run(const Arguments& arguments) {
  const ExplainedFile explained = explain_file(open_course_and_projects(arguments), arguments);
  show(arguments.has("--json") ? explanation_json(explained)
                               : render_explanation(explained, output_terminal()));
  if (!explained.explanation.error.empty()) {
    return ExitStatus::not_judged;
  }
  return explained.explanation.story ? ExitStatus::success : ExitStatus::falls_short;
}

const Registration registration(
    {.name = "explain",
     .group = Group::practice,
     .summary = "Show how one element of the output got its value, line by line",
     .options = {{.name = "FILE", .help = "A file such as lab4/gemm_naive.cu", .required = true},
                 {.name = "--at",
                  .value = "ELEMENT",
                  .help = "Such as 'C[1][2]'; by default, the first wrong one"},
                 as_option(),
                 card_option(),
                 seed_option(),
                 size_option(),
                 json_option()},
     .run = run});

}  // namespace explain_command
}  // namespace
}  // namespace labrun
