// labrun new: a project of the student's own, or an exercise for an instructor's course.
#include <fmt/core.h>

#include <algorithm>

#include "cli/checking.h"
#include "cli/command_context.h"
#include "cli/context.h"
#include "cli/options.h"
#include "cli/progress.h"
#include "compile/source.h"
#include "course/members.h"
#include "execute/trial.h"
#include "practice/standing.h"
#include "project/new_exercise.h"
#include "project/new_project.h"
#include "project/reference_file.h"
#include "project/solve_parameters.h"
#include "project/templates.h"
#include "project/try_baseline.h"
#include "report/excerpt.h"
#include "report/render.h"
#include "report/text.h"
#include "support/error.h"
#include "support/wording.h"
#include "workspace/projects.h"

namespace labrun {
namespace {
namespace new_command {

struct Trusted {
  Origins origins;
  TriedProblem tried;
};

std::string values_in_words(const Argument& part) {
  if (part.indices) {
    return part.order == Order::offsets
               ? fmt::format("offsets from 0 to {}", part.indices->text())
               : fmt::format("{} indices below {}", name_of(part.order), part.indices->text());
  }
  return fmt::format("{} from {} to {}", name_of(part.order), part.low, part.high);
}

// "random from -1 to 1", with the members' names where they differ in that.
std::string inputs_in_words(const Argument& buffer) {
  std::vector<std::pair<std::string, Words>> groups;
  for (const Argument& part : parts_of(buffer)) {
    if (groups.empty() || groups.back().first != values_in_words(part)) {
      groups.emplace_back(values_in_words(part), Words());
    }
    groups.back().second.push_back(part.name);
  }
  std::string text;
  for (const auto& [values, names] : groups) {
    text +=
        groups.size() == 1 ? ", " + values : fmt::format("; {} {}", listed(names, "and"), values);
  }
  return text;
}

std::string case_in_words(const Problem& problem, const NamedCase& named) {
  Words words;
  for (const auto& [name, range] : named.ranges) {
    words.push_back(fmt::format("{} from {} to {}", name, range.low, range.high));
  }
  if (!named.has_files()) {
    return fmt::format("The case {} reaches a branch that the others miss, with {}.", named.name,
                       listed(words, "and"));
  }
  for (const auto& [name, file] : named.expected) {
    words.push_back(name);
  }
  return fmt::format(
      "The case {} has your saved inputs, with {}, and {}.", named.name,
      describe(problem, named.sizes),
      words.empty() ? "no expected outputs" : "what you expect of " + listed(words, "and"));
}

// What labrun has inferred, so that a wrong guess is seen at once.
void add_problem(Page& page, const Problem& problem) {
  std::size_t width = 0;
  for (const Argument& argument : problem.arguments) {
    width = std::max(width, argument.name.size() + 2);
  }
  for (const Argument& buffer : buffers_of(problem)) {
    page.add("  " + padded(buffer.name, width) + padded(name_of(buffer.role), 9));
    page.paragraph(fmt::format("{} {}{}", declared_type(buffer), shape_text(buffer),
                               starts_with_values(buffer) ? inputs_in_words(buffer) : ""));
  }
  if (problem.timed && !problem.timed->sizes.empty() && !problem.simulator_only) {
    page.add("  ").paragraph("A GPU times it with " + describe(problem, problem.timed->sizes) +
                             ".");
  }
  for (const NamedCase& named : problem.named_cases) {
    page.add("  ").paragraph(case_in_words(problem, named));
  }
}

// Random integers are the usual cause of an overrun, or of a race, in a kernel that is right.
std::string remedy_for_indices(const Problem& problem, FindingKind kind) {
  for (const Argument& buffer : buffers_of(problem)) {
    for (const Argument& part : parts_of(buffer)) {
      const bool may_index =
          starts_with_values(part) && !is_floating(part.type) && size_of(part.type) > 1;
      if (may_index && kind == FindingKind::race && part.order == Order::random) {
        return fmt::format("If {0} holds indices that never repeat, add --distinct {0}=LENGTH.",
                           part.name);
      }
      if (may_index && kind == FindingKind::out_of_bounds && !part.indices) {
        return fmt::format(
            "If {0} holds indices, add --indices {0}=LENGTH, with the length of what they point "
            "into. If they never repeat, use --distinct, and if they are where rows start, "
            "--offsets. ",
            part.name);
      }
    }
  }
  return "";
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

void show_faults(const Origins& origins, const TriedProblem& tried) {
  Page page(output_terminal());
  const std::string file = origins.reference().path.string();
  const FindingKind kind = tried.faults.front().kind;
  page.paragraph(tried.fails_saved_case
                     ? file + " fails on your saved arrays, so nothing was made."
                     : fmt::format("{} cannot be a {} yet, so nothing was made.", file,
                                   origins.against ? "reference" : "baseline"),
                 Ink::red);
  add_findings(page, texts_of(origins.reference()), tried.faults);
  const std::string remedy =
      kind == FindingKind::wrong_value
          ? "Check that the kernel computes what the saved operation does, with the same "
            "constants, and that the sizes are not swapped. If the values differ only by rounding, "
            "allow more, as in --tolerance NAME=1e-2."
          : remedy_for_indices(tried.problem, kind).append(other_remedy_for(kind));
  if (!remedy.empty()) {
    page.gap().paragraph("labrun assumed that its buffers are:");
    add_problem(page, tried.problem);
    page.gap().paragraph(remedy);
  }
  show(page.text());
}

Source example_for(DraftOptions& options) {
  for (const char* option :
       {"--shape", "--input", "--in-out", "--scratch", "--data", "--expect", "--against"}) {
    if (options.contains(option)) {
      throw Error("{} describes a kernel of your own. Name its file with --from.", option);
    }
  }
  options["--shape"] = {"in=rows,cols", "out=rows"};
  options.emplace("--flops", std::vector<std::string>{"rows * cols"});
  return {"example.cu", filled("example.cu")};
}

// If the files are not fit to judge by, this shows why and returns nothing.
std::optional<Trusted> try_baseline(const Arguments& arguments) {
  DraftOptions options = arguments.values;
  const std::optional<std::string> from = arguments.value("--from");
  Origins origins{from ? read_source(*from) : example_for(options)};
  const std::optional<Compilation> checked = compile_or_show({.source = origins.baseline});
  if (!checked) {
    return std::nullopt;
  }
  const GraderDraft draft = draft_grader(parameters_of_solve(origins.baseline, *checked), options);
  if (const std::optional<std::string> against = arguments.value("--against")) {
    origins.against = as_reference(read_source(*against), origins.baseline, draft.problem);
    if (!compile_or_show({.source = *origins.against, .signature = signature_of(draft.problem)})) {
      return std::nullopt;
    }
  }
  const TriedProblem tried = [&] {
    const Progress progress(origins.baseline.path.string());
    return labrun::try_baseline(draft, origins, seed_in(arguments),
                                [&](const std::string& step) { progress.say(step); });
  }();
  if (!tried.faults.empty()) {
    show_faults(origins, tried);
    return std::nullopt;
  }
  return Trusted{origins, tried};
}

void show_made(const std::string& heading, const TriedProblem& tried, const Scaffold& scaffold) {
  Page page(output_terminal());
  page.paragraph(heading, Ink::bold).gap();
  add_problem(page, tried.problem);
  page.gap();
  std::size_t width = 0;
  for (const Scaffold::File& file : scaffold.files()) {
    width = std::max(width, width_of(printable(path_from_here(file.path))) + 2);
  }
  for (const Scaffold::File& file : scaffold.files()) {
    page.add("  " + padded(printable(path_from_here(file.path)), width)).paragraph(file.purpose);
  }
  if (!tried.unreached.empty()) {
    page.gap().paragraph(
        "No case takes these tests both ways, and labrun found no inputs that do. So a version "
        "without them would pass. If that matters, add a case to the grader.",
        Ink::yellow);
  }
  for (const std::string& line : tried.unreached) {
    page.add("  ").paragraph(line);
  }
  if (tried.problem.simulator_only) {
    page.gap().paragraph(
        "Your kernel is not correct yet, so there is no time to beat, and no GPU is used. Once a "
        "version passes, copy it over baseline.cu, and delete simulator_only from grader.yaml.",
        Ink::yellow);
  }
  show(page.gap().text());
}

ExitStatus add_to_course(const std::string& id, const Arguments& arguments) {
  const std::filesystem::path folder = arguments.values.at("--add-to").back();
  if (folder.empty() || !std::filesystem::is_regular_file(folder / "course.yaml")) {
    throw Error("--add-to takes the folder that has course.yaml, and '{}' has none.",
                folder.string());
  }
  for (const char* option : {"--against", "--data", "--expect"}) {
    if (arguments.has(option)) {
      throw Error("{} is for a project, and cannot go with --add-to.", option);
    }
  }
  const Course course = load_course(std::filesystem::canonical(folder));
  const Exercise exercise = exercise_to_add(course, id);
  const std::optional<Trusted> trusted = try_baseline(arguments);
  if (!trusted) {
    return ExitStatus::falls_short;
  }
  show_made(fmt::format("Added {} to the course.", id), trusted->tried,
            add_exercise(course, exercise, trusted->tried, trusted->origins.baseline));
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
    throw Error(
        "'{}' cannot name a project, because it has a '/'. Give a plain name, such as row_norm. An "
        "instructor who is adding LAB/NAME to a course names its folder with --add-to.",
        name);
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
      trusted->tried, add_project(before.workspace(), name, trusted->tried, trusted->origins));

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
          {.name = "--against",
           .value = "FILE",
           .help = "A file that computes the right outputs, with kernels or plain CPU loops"},
          repeated_option("--data", "DIR|NAME=FILE.npy",
                          "Saved arrays: a folder with NAME.npy for each buffer, or one input"),
          repeated_option("--expect", "NAME=FILE.npy",
                          "What an output must be for the saved inputs"),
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
          repeated_option("--indices", "NAMES=LENGTH",
                          "Inputs that hold indices below a length, such as label=classes"),
          repeated_option("--distinct", "NAMES=LENGTH", "The same, for indices that never repeat"),
          repeated_option("--offsets", "NAMES=TOTAL",
                          "Inputs that rise from 0 to a total, such as row_start=nnz"),
          repeated_option("--sorted", "NAMES", "Inputs whose values are in rising order"),
          repeated_option("--tolerance", "NAME=FRACTION,...",
                          "How far an output may be off, such as out=1e-3"),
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
