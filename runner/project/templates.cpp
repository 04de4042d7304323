#include "project/templates.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "execute/trial.h"
#include "project/phrases.h"
#include "support/embedded_file.h"
#include "support/lines.h"

namespace labrun {

std::span<const EmbeddedFile> project_files();

namespace {

std::string text_of(const Formula& formula) {
  const std::string& text = formula.text();
  return text.find_first_of(",\r\n") == std::string::npos ? text : '"' + text + '"';
}

std::string text_of(const Problem& problem, const Case& one) {
  return "{" + replaced(describe(problem, one.sizes), "=", ": ") + "}";
}

std::string text_of(const Argument& argument) {
  Words keys{"name: " + argument.name, fmt::format("type: {}", name_of(argument.type))};
  if (argument.multiple_of != 0) {
    keys.push_back(fmt::format("multiple_of: {}", argument.multiple_of));
  }
  if (argument.is_buffer()) {
    keys.push_back("shape: " + shape_text(argument));
    if (argument.role != BufferRole::input) {
      keys.push_back(fmt::format("role: {}", name_of(argument.role)));
    }
    if (starts_with_values(argument)) {
      keys.push_back(fmt::format("range: [{}, {}]", argument.low, argument.high));
    }
  }
  if (!is_result(argument) || !is_floating(argument.type)) {
    return fmt::format("  - {{{}}}\n", joined(keys, ", "));
  }
  keys.push_back(fmt::format("tolerance: {{absolute: {}, relative: {}}}",
                             text_of(argument.tolerance.absolute),
                             text_of(argument.tolerance.relative)));
  return fmt::format("  - {}\n", joined(keys, "\n    "));
}

}  // namespace

std::string filled(std::string_view name, const std::map<std::string, std::string>& gaps) {
  std::string text(labrun::text_of(project_files(), name));
  for (const auto& [key, filling] : gaps) {
    text = replaced(text, fmt::format("@{}@", key), filling);
  }
  return text;
}

std::string shape_text(const Argument& buffer) {
  Words extents;
  for (const Formula& extent : buffer.shape) {
    extents.push_back(text_of(extent));
  }
  return "[" + joined(extents, ", ") + "]";
}

std::string grader_text(const Problem& problem, std::string_view reference) {
  std::string arguments;
  for (const Argument& argument : problem.arguments) {
    arguments += text_of(argument);
  }
  Words not_passed;
  for (const auto& [name, size] : problem.round.sizes) {
    if (std::ranges::count(problem.arguments, name, &Argument::name) == 0) {
      not_passed.push_back(name);
    }
  }
  if (!not_passed.empty()) {
    arguments += fmt::format("sizes: [{}]\n", joined(not_passed, ", "));
  }
  std::string cases;
  for (const Case& one : problem.cases) {
    cases += fmt::format("  - {}\n", text_of(problem, one));
  }
  return filled("grader.yaml", {{"ARGUMENTS", arguments},
                                {"CASES", cases},
                                {"ROUND", text_of(problem, problem.round)},
                                {"TIMED", text_of(problem, problem.timed.value_or(problem.round))},
                                {"REFERENCE", std::string(reference)},
                                {"FLOPS", text_of(problem.flops)},
                                {"BYTES", text_of(problem.bytes)}});
}

}  // namespace labrun
