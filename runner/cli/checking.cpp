#include "cli/checking.h"

#include <fmt/core.h>

#include "cli/command_context.h"
#include "cli/context.h"
#include "cli/options.h"
#include "cli/progress.h"
#include "compile/source.h"
#include "course/sizes.h"
#include "execute/compile_job.h"
#include "judge/judge.h"
#include "report/excerpt.h"
#include "workspace/chosen_card.h"

namespace labrun {

Subject::Subject(const Arguments& arguments)
    : context(arguments),
      file(arguments.values.at("FILE").front()),
      target(context.lookup().find(file, arguments.value("--as"))),
      request{read_source(target.path), load_problem(*target.exercise), seed_in(arguments)} {
  if (const std::optional<std::string> sizes = sizes_in(arguments)) {
    request.only_case = parse_case(request.problem, *sizes);
  }
}

void Subject::use_card(const std::optional<std::string>& asked) {
  request.card = card_for(target, context.workspace(), asked);
}

std::optional<Case> Subject::case_for_program() const {
  const Problem& problem = request.problem;
  if (!compile_or_show({.source = request.source, .signature = signature_of(problem)})) {
    return std::nullopt;
  }
  return request.only_case.value_or(problem.timed.value_or(problem.round));
}

Result check_with_progress(Checker& checker, const std::string& file, const Arguments& arguments) {
  std::optional<Progress> progress(file);
  const auto tell_first_verdict = [&](const Result& result) {
    progress.reset();
    const bool is_for_people = !arguments.has("--json") && !arguments.has("--json-lines") &&
                               arguments.value("--format").value_or("text") == "text";
    if (is_for_people && is_correct(result.verdict)) {
      say(fmt::format("✓ The simulator here finds {} correct. Asking {} for its speed…", file,
                      result.judged_by));
      show("\n");
    }
    progress.emplace(result.judged_by, "sending the file");
  };
  Result result =
      checker.check(file, {.as = arguments.value("--as"),
                           .card = arguments.value("--card"),
                           .seed = seed_in(arguments),
                           .repeats_seed = arguments.has("--seed"),
                           .sizes = sizes_in(arguments),
                           .photo = arguments.value("--photo"),
                           .progress = [&](const std::string& step) { progress->say(step); },
                           .before_far_side = tell_first_verdict});
  for (std::string& picture : result.pictures) {
    picture = path_from_here(picture);
  }
  return result;
}

ExitStatus status_of(const Result& result, bool all_rungs) {
  if (result.verdict == Verdict::error) {
    return ExitStatus::not_judged;
  }
  return reaches(result, all_rungs) ? ExitStatus::success : ExitStatus::falls_short;
}

std::optional<Compilation> compile_or_show(const CompileRequest& request) {
  Compilation compilation = CompileJob(request, Author::student).result();
  if (compilation.ok()) {
    return compilation;
  }
  Page page(output_terminal());
  page.paragraph(request.source.path.filename().string() + " does not compile.", Ink::red);
  add_findings(page, texts_of(request.source), compilation.findings);
  show(page.text());
  return std::nullopt;
}

}  // namespace labrun
