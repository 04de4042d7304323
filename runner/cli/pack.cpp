// labrun pack: the zip to hand in, and what the grader will find in it.
#include "grading/shipping/pack.h"

#include <fmt/core.h>

#include <algorithm>

#include "cli/command.h"
#include "cli/context.h"
#include "compile/source.h"
#include "judge/worksheet.h"
#include "report/text.h"
#include "support/lines.h"
#include "support/lists.h"
#include "support/wording.h"
#include "workspace/credit.h"
#include "workspace/digest.h"
#include "workspace/history.h"

namespace labrun::pack_command {
namespace {

struct Line {
  std::string text;
  Ink ink = Ink::yellow;
};

Line last_check(const Exercise& exercise, const Workspace& workspace,
                const std::vector<Attempt>& history) {
  const std::string digest = digest_of(texts_of(read_source(workspace.file_of(exercise))));
  const auto last = std::find_if(history.rbegin(), history.rend(), [&](const Attempt& attempt) {
    return attempt.exercise == exercise.id() && attempt.digest == digest &&
           attempt.verdict != Verdict::error;
  });
  if (last == history.rend()) {
    return {"found; this version has not been checked"};
  }
  if (last->verdict == Verdict::passed) {
    return {"found; its last check passed", Ink::green};
  }
  return {last->verdict == Verdict::partial ? "found; correct, but a rung is not passed"
                                            : "found; not correct at its last check"};
}

Line line_for(const Exercise& exercise, const grading::Contents& contents,
              const Workspace& workspace, const std::vector<Attempt>& history) {
  if (exercise.worksheet) {
    const auto rows = judge_worksheet(exercise, load_problem(exercise),
                                      Notebook::load(workspace.notebook_file(exercise.lab)));
    return std::ranges::all_of(rows, &WorksheetRow::complete)
               ? Line{"its worksheet is complete", Ink::green}
               : Line{"its worksheet is not complete"};
  }
  const auto found = contents.exercises.find(exercise.id());
  if (found == contents.exercises.end()) {
    return {fmt::format("missing: there is no {}", exercise.file().string()), Ink::red};
  }
  if (!found->second.doubt.empty()) {
    return {found->second.doubt, Ink::red};
  }
  if (!found->second.borrowed.empty()) {
    return {fmt::format("this is the starter of {}", found->second.borrowed), Ink::red};
  }
  return found->second.starter ? Line{"the starter, unchanged"}
                               : last_check(exercise, workspace, history);
}

void add_notebook(Page& page, const Course& course, const Lab& lab, const Workspace& workspace) {
  const Credit credit = credit_of(course, lab, Notebook::load(workspace.notebook_file(lab.id)));
  if (credit.questions + credit.predictions_asked > 0) {
    page.add("  ").paragraph(fmt::format(
        "{}/{}: {} of {} questions answered, {} of {} predictions made", lab.id, notebook_name,
        credit.answered, credit.questions, credit.predictions_made, credit.predictions_asked));
  }
  for (const std::string& mistake : credit.mistakes) {
    page.add("    ").paragraph(mistake, Ink::yellow);
  }
}

ExitStatus run(const Arguments& arguments) {
  const Course course = open_course(arguments);
  const grading::Selection selection = grading::select(course, arguments.all("LAB"));
  const Workspace workspace = find_workspace(course, std::filesystem::current_path());
  const std::string zip = arguments.value("--out").value_or(
      (selection.names.size() == 1 ? replaced(selection.names.front(), "/", "-") : "hand-in") +
      ".zip");
  const std::vector<std::string> extras = arguments.all("--with");
  const grading::Packed packed =
      grading::pack(selection, workspace, {extras.begin(), extras.end()}, zip);

  Page page(output_terminal());
  page.add(zip, Ink::bold)
      .paragraph(
          fmt::format(" holds {}. The grader will find:", counted(packed.paths.size(), "file")))
      .gap();
  const std::size_t width =
      largest_of(selection.exercises, [](const Exercise* one) { return one->id().size() + 2; });
  const std::vector<Attempt> history = read_history(workspace.history_file());
  ExitStatus status = ExitStatus::success;
  for (const Exercise* exercise : selection.exercises) {
    const Line line = line_for(*exercise, packed.contents, workspace, history);
    page.add("  " + padded(exercise->id(), width)).paragraph(line.text, line.ink);
    status = line.ink == Ink::red ? ExitStatus::falls_short : status;
  }
  page.gap();
  for (const Lab* lab : selection.whole_labs) {
    add_notebook(page, course, *lab, workspace);
  }
  for (const std::string& path : packed.paths) {
    if (!path.ends_with(".cu") && !path.ends_with(notebook_name)) {
      page.add("  ").paragraph(path + (path.find('/') == std::string::npos
                                           ? ", for your instructor to read"
                                           : ", a header of yours"));
    }
  }
  page.gap().paragraph(fmt::format("Upload {} as it is. If you change a file, pack again.", zip));
  show(page.text());
  return status;
}

const Registration registration(
    {.name = "pack",
     .group = Group::sharing,
     .summary = "Make the zip to hand in, and show what the grader will find in it",
     .options = {{.name = "LAB",
                  .help = "Labs such as lab3, or exercises such as lab3/transpose",
                  .required = true,
                  .repeats = true},
                 {.name = "--out",
                  .value = "FILE",
                  .help = "The zip file to write; by default, it is named after the lab"},
                 {.name = "--with",
                  .value = "FILE",
                  .help = "Add a file, such as a report",
                  .repeats = true}},
     .run = run});

}  // namespace
}  // namespace labrun::pack_command
