// labrun explain: the story of one element of a file's output.
#include "cli/checking.h"
#include "cli/command.h"
#include "cli/context.h"
#include "cli/options.h"
#include "cli/progress.h"
#include "compile/source.h"
#include "execute/explanation.h"
#include "report/render_explanation.h"

namespace labrun::explain_command {
namespace {

ExitStatus run(const Arguments& arguments) {
  Subject subject(arguments);
  subject.use_card(arguments.value("--card"));
  const CheckRequest& check = subject.request;
  const ExplainedFile explained{
      subject.file, texts_of(check.source), check.seed,
      run_explain({check, arguments.value("--at").value_or("")}, Progress(subject.file).steps())};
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

}  // namespace
}  // namespace labrun::explain_command
