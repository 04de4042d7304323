// labrun new: a project of the student's own, or an exercise for an instructor's course.
#include <fmt/core.h>

#include <algorithm>

#include "cli/checking.h"
#include "cli/command_context.h"
#include "cli/context.h"
#include "cli/options.h"
#include "cli/progress.h"
#include "compile/source.h"
#include "practice/standing.h"
#include "project/new_exercise.h"
#include "project/new_project.h"
#include "project/templates.h"
#include "project/tolerance.h"
#include "project/try_baseline.h"
#include "report/excerpt.h"
#include "report/render.h"
#include "report/text.h"
#include "support/error.h"
#include "workspace/projects.h"

namespace labrun {
namespace {
namespace new_command {

struct Trusted {
  Source baseline;
  Problem problem;
};

// What labrun has inferred, so that a wrong guess is seen at once.
void add_problem(Page& page, const Problem& problem) {
  std::size_t width = 0;
  for (const Argument& argument : problem.arguments) {
    width = std::max(width, argument.name.size() + 2);
  }
  for (const Argument& argument : problem.arguments) {
    if (argument.is_buffer()) {
      const bool is_filled =
          argument.role == BufferRole::input || argument.role == BufferRole::in_out;
      page.add("  " + padded(argument.name, width) + padded(name_of(argument.role), 9));
      page.paragraph(fmt::format(
          "{} {}{}", name_of(argument.type), shape_text(argument),
          is_filled ? fmt::format(", random from {} to {}", argument.low, argument.high) : ""));
    }
  }
  if (problem.timed && !problem.timed->sizes.empty()) {
    page.add("  ").paragraph("A GPU times it with " + describe(problem, problem.timed->sizes) +
                             ".");
  }
}

// The fault may lie in what labrun was told, and not in the kernel.
std::string_view other_remedy_for(FindingKind kind) {
  switch (kind) {
    case FindingKind::out_of_bounds:
    case FindingKind::misaligned:
    case FindingKind::bad_launch:
    case FindingKind::assertion:
    case FindingKind::unwritten_output:
      return "If a shape is wrong, give it as in --shape out=rows,cols. If the kernel works only "
             "for some sizes, say so as in --multiple-of n=4, --at-least n=3 or --fixed bins. For "
             "an output that it writes only in part, add --in-out NAME.";
    case FindingKind::uninitialized_read:
    case FindingKind::input_modified:
      return "labrun treats a pointer that is not const as an output, and an output is "
             "uninitialised at the start. If the kernel only reads it, add --input NAME. If it "
             "reads and writes it, add --in-out NAME.";
    case FindingKind::timeout:
      return "If the kernel really has that much work to do, give its FLOPs as in --flops 'n * n'. "
             "labrun then makes the cases smaller.";
    default:
      return "";
  }
}

void show_faults(const Source& baseline, const Problem& problem,
                 const std::vector<Finding>& findings) {
  Page page(output_terminal());
  page.paragraph(baseline.path.string() + " cannot be a baseline yet, so nothing was made.",
                 Ink::red);
  add_findings(page, texts_of(baseline), findings);
  if (const std::string_view remedy = other_remedy_for(findings.front().kind); !remedy.empty()) {
    page.gap().paragraph("labrun assumed that its buffers are:");
    add_problem(page, problem);
    page.gap().paragraph(remedy);
  }
  show(page.text());
}

Source example_for(DraftOptions& options) {
  for (const char* option : {"--shape", "--input", "--in-out", "--scratch"}) {
    if (options.contains(option)) {
      throw Error(
          fmt::format("{} describes a kernel of your own. Name its file with --from.", option));
    }
  }
  options["--shape"] = {"in=rows,cols", "out=rows"};
  options.emplace("--flops", std::vector<std::string>{"rows * cols"});
  return {"example.cu", filled("example.cu")};
}

// If the baseline is not fit to be a reference, this shows why and returns nothing.
std::optional<Trusted> try_baseline(const Arguments& arguments) {
  DraftOptions options = arguments.values;
  const std::optional<std::string> from = arguments.value("--from");
  const Source baseline = from ? read_source(*from) : example_for(options);
  if (!compile_or_show({.source = baseline})) {
    return std::nullopt;
  }
  GraderDraft draft = draft_grader(parameters_of_solve(baseline), options);
  std::vector<Finding> faults;
  {
    const Progress progress(baseline.path.string());
    progress.say("trying it on the simulator");
    faults = try_baseline(draft, baseline, seed_in(arguments));
    if (faults.empty()) {
      derive_tolerances(draft, baseline);
      return Trusted{baseline, draft.problem};
    }
  }
  show_faults(baseline, draft.problem, faults);
  return std::nullopt;
}

void show_made(const std::string& heading, const Problem& problem, const Scaffold& scaffold) {
  Page page(output_terminal());
  page.paragraph(heading, Ink::bold).gap();
  add_problem(page, problem);
  page.gap();
  std::size_t width = 0;
  for (const Scaffold::File& file : scaffold.files()) {
    width = std::max(width, width_of(printable(path_from_here(file.path))) + 2);
  }
  for (const Scaffold::File& file : scaffold.files()) {
    page.add("  " + padded(printable(path_from_here(file.path)), width)).paragraph(file.purpose);
  }
  show(page.gap().text());
}

ExitStatus add_to_course(const std::string& id, const Arguments& arguments) {
  const std::filesystem::path folder = arguments.values.at("--add-to").back();
  if (folder.empty() || !std::filesystem::is_regular_file(folder / "course.yaml")) {
    throw Error(fmt::format("--add-to takes the folder that has course.yaml, and '{}' has none.",
                            folder.string()));
  }
  const Course course = load_course(std::filesystem::canonical(folder));
  const Exercise exercise = exercise_to_add(course, id);
  const std::optional<Trusted> trusted = try_baseline(arguments);
  if (!trusted) {
    return ExitStatus::falls_short;
  }
  show_made(fmt::format("Added {} to the course.", id), trusted->problem,
            add_exercise(course, exercise, trusted->problem, trusted->baseline));
  say(fmt::format("`labrun verify {} --course {}` lists what is left to write.", id,
                  folder.string()));
  return ExitStatus::success;
}

ExitStatus run(const Arguments& arguments) {
  const std::string& name = arguments.values.at("NAME").front();
  if (arguments.has("--add-to")) {
    return add_to_course(name, arguments);
  }
  if (name.find('/') != std::string::npos) {
    throw Error(fmt::format(
        "'{}' cannot name a project, because it has a '/'. Give a plain name, such as row_norm. An "
        "instructor who is adding LAB/NAME to a course names its folder with --add-to.",
        name));
  }
  const CommandContext before(arguments);
  require_room_for_project(before.course(), before.workspace(), name);
  const std::optional<Trusted> trusted = try_baseline(arguments);
  if (!trusted) {
    return ExitStatus::falls_short;
  }
  show_made(
      fmt::format("Made the project {}{}.", name,
                  arguments.has("--from") ? "" : " from an example, as you gave no --from FILE"),
      trusted->problem, add_project(before.workspace(), name, trusted->problem, trusted->baseline));

  // The first check puts the baseline at the head of the project's story.
  const CommandContext context(arguments);
  const Exercise project = project_in(context.workspace(), name);
  make_current(context.workspace(), project);
  Checker checker(context.lookup(), backend_in(arguments));
  Arguments all_cases = arguments;
  all_cases.values.erase("--size");
  const Result result =
      check_with_progress(checker, path_from_here(context.workspace().file_of(project)), all_cases);
  show(render_check(result, output_terminal()));
  return status_of(result, false);
}

Option repeated_option(std::string name, std::string value, std::string help) {
  return {
      .name = std::move(name), .value = std::move(value), .help = std::move(help), .repeats = true};
}

const Registration registration(
    {.name = "new",
     .group = Group::practice,
     .summary = "Start a project of your own, from a kernel that you want to make faster",
     .options =
         {{.name = "NAME",
           .help = "The project's name, such as row_norm; with --add-to, LAB/NAME",
           .required = true},
          {.name = "--from",
           .value = "FILE.cu",
           .help = "The .cu file with your kernel; by default, an example"},
          repeated_option("--shape", "NAMES=EXTENTS",
                          "The dimensions of buffers, such as in,out=rows,cols"),
          repeated_option("--size", "NAME=N,...",
                          "The sizes to measure speed with, such as rows=8192,cols=4096"),
          repeated_option("--input", "NAMES",
                          "Pointers that are only read, although they are not const"),
          repeated_option("--in-out", "NAMES", "Pointers that are read and written"),
          repeated_option("--scratch", "NAMES", "Pointers to working space, which is not checked"),
          repeated_option("--range", "NAMES=LOW,HIGH",
                          "The range of an input's random values, such as in=0,1"),
          repeated_option("--multiple-of", "NAME=N,...",
                          "A number that a size must be a multiple of, such as n=4"),
          repeated_option("--at-least", "NAME=N,...",
                          "The smallest size that the kernel works for, such as n=3"),
          repeated_option("--fixed", "NAMES", "Sizes that are the same in every case"),
          {.name = "--flops",
           .value = "FORMULA",
           .help = "A formula for the kernel's FLOPs, such as '2 * rows * cols'"},
          {.name = "--bytes",
           .value = "FORMULA",
           .help = "A formula for the bytes that must move; by default, the size of every buffer"},
          {.name = "--add-to",
           .value = "DIR",
           .help = "For instructors: add it as an exercise to the course in this folder"},
          backend_option(),
          seed_option()},
     .run = run});

}  // namespace new_command
}  // namespace
}  // namespace labrun
