// labrun export: a file as a stand-alone program, a PyTorch operator or a CuPy function.
#include <fmt/core.h>

#include "cli/checking.h"
#include "cli/command.h"
#include "cli/context.h"
#include "cli/options.h"
#include "cli/progress.h"
#include "compile/source.h"
#include "execute/check_runner.h"
#include "export/package.h"
#include "export/standalone.h"
#include "report/excerpt.h"
#include "support/error.h"
#include "support/files.h"
#include "support/lines.h"
#include "support/lists.h"

namespace labrun::export_command {
namespace {

// Writes all of the files or none.
void write_all(const std::map<fs::path, std::string>& files, const Subject& subject, bool force) {
  for (const auto& [path, text] : files) {
    std::error_code ignored;
    if (fs::equivalent(path, subject.target.path, ignored)) {
      throw Error("{} is the file to export. Give --out another name.", path.string());
    }
    if (!force && fs::exists(path, ignored) && read_file(path) != text) {
      throw Error("{} already exists. Add --force to replace it, or give --out.", path.string());
    }
  }
  for (const auto& [path, text] : files) {
    write_file(path, text);
  }
}

std::string for_shell(const fs::path& path) {
  const std::string text = path.string();
  if (text.find_first_of(" \t\n\"'\\$`!*?&|;<>(){}[]#~") == std::string::npos) {
    return text.starts_with('-') ? "./" + text : text;
  }
  return "'" + replaced(text, "'", "'\\''") + "'";
}

ExitStatus export_program(const Subject& subject, const Arguments& arguments) {
  const Problem& problem = subject.request.problem;
  const std::optional<Case> test_case = subject.case_for_program();
  if (!test_case) {
    return ExitStatus::falls_short;
  }
  // With no --seed the program is the same each time, so exporting twice changes nothing.
  const std::uint64_t seed = arguments.has("--seed") ? subject.request.seed : 1;
  const fs::path out =
      arguments.value("--out").value_or(subject.target.exercise->name + "_standalone.cu");
  write_all({{out, standalone_program(subject.request.source, problem, *test_case, seed)}}, subject,
            arguments.has("--force"));

  std::string command = "  nvcc " + joined(nvcc_options(), " ");
  // -arch=native leaves out the instructions that only one generation has.
  command += problem.architecture.exact ? fmt::format(" -gencode=arch=compute_{0}a,code=sm_{0}a",
                                                      problem.architecture.number)
                                        : " -arch=native";
  Page page(output_terminal());
  page.paragraph(fmt::format("Wrote {}, which checks and times your solve for {}. To run it:",
                             out.string(), describe(problem, test_case->sizes)));
  page.gap().add(fmt::format("{} {} && ./a.out", command, for_shell(out))).end_line();
  show(page.text());
  return ExitStatus::success;
}

// A framework would take a wrong answer on trust, so a package is made only of a right one.
bool proves_correct(const CheckRequest& request) {
  const Observation observation =
      run_check(request, Progress(request.source.path.filename().string()).steps());
  if (!observation.not_judged.empty()) {
    throw Error(observation.not_judged);
  }
  if (!has_error(observation.findings)) {
    return true;
  }
  Page page(output_terminal());
  page.paragraph("Nothing was exported, because this file is not correct yet.", Ink::red);
  add_findings(page, texts_of(request.source), observation.findings);
  show(page.text());
  return false;
}

ExitStatus export_package(const Subject& subject, const Arguments& arguments) {
  if (arguments.has("--size")) {
    throw Error("--size is for a stand-alone program. A package takes arrays of any size.");
  }
  const bool is_torch = arguments.has("--torch");
  const std::string name = python_name(subject.target.exercise->name);
  const fs::path out = arguments.value("--out").value_or(name + (is_torch ? "_torch" : "_cupy"));
  std::map<fs::path, std::string> files;
  for (auto& [file, text] : package_files(is_torch ? Framework::torch : Framework::cupy, name,
                                          subject.request.source, subject.request.problem)) {
    files[out / file] = std::move(text);
  }
  if (!proves_correct(subject.request)) {
    return ExitStatus::falls_short;
  }
  write_all(files, subject, arguments.has("--force"));
  Page page(output_terminal());
  page.paragraph(fmt::format(
      "Wrote the Python package {}. Its `solve` takes {} on the GPU and returns the result; the "
      "first call builds it with nvcc. From the folder that holds it:",
      out.string(), is_torch ? "tensors" : "arrays"));
  const fs::path package = (out / "").parent_path().filename();
  page.gap().add(fmt::format("  from {} import solve", package.string())).end_line();
  show(page.text());
  return ExitStatus::success;
}

ExitStatus run(const Arguments& arguments) {
  if (arguments.has("--torch") && arguments.has("--cupy")) {
    throw Error("give --torch or --cupy, not both.");
  }
  Subject subject(arguments);
  subject.request.backend = backend_in(arguments);
  return arguments.has("--torch") || arguments.has("--cupy") ? export_package(subject, arguments)
                                                             : export_program(subject, arguments);
}

const Registration registration(
    {.name = "export",
     .group = Group::sharing,
     .summary = "Write a file as a program for nvcc, or a package for PyTorch or CuPy",
     .options = {{.name = "FILE", .help = "A file such as lab3/transpose.cu", .required = true},
                 {.name = "--torch", .help = "Write a PyTorch custom operator"},
                 {.name = "--cupy", .help = "Write a CuPy module"},
                 {.name = "--out",
                  .value = "PATH",
                  .help = "The file to write, or the folder for a package"},
                 {.name = "--force", .help = "Replace the output if it already exists"},
                 as_option(),
                 backend_option(),
                 seed_option(),
                 size_option()},
     .run = run});

}  // namespace
}  // namespace labrun::export_command
