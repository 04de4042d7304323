#include "project/templates.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "course/members.h"
#include "execute/trial.h"
#include "project/phrases.h"
#include "support/embedded_file.h"
#include "support/lines.h"
#include "support/saved_text.h"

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

// An item of `arguments`, or of the `members` of the struct whose name is `prefix`.
std::string text_of(const Argument& argument, const std::string& prefix, const std::string& indent,
                    bool in_buffer = false) {
  Words keys{"name: " + argument.name.substr(prefix.size())};
  const auto add = [&keys](bool applies, std::string_view key, const auto& value) {
    if (applies) {
      keys.push_back(fmt::format("{}: {}", key, value));
    }
  };
  const bool is_plain = argument.members.empty();
  const bool is_filled = is_plain && argument.is_buffer() && starts_with_values(argument);
  const bool has_tolerance = is_plain && is_result(argument) && is_floating(argument.type);
  add(is_plain, "type", name_of(argument.type));
  add(!argument.declared.empty(), "declared", '"' + argument.declared + '"');
  add(!is_plain, "bytes", stride_of(argument));
  add(!prefix.empty(), "offset", argument.offset);
  add(argument.multiple_of != 0, "multiple_of", argument.multiple_of);
  add(argument.value.has_value(), "value", text_of(argument.value.value_or(Formula())));
  add(argument.is_buffer() && !in_buffer, "shape", shape_text(argument));
  add(argument.role != BufferRole::input && !in_buffer, "role", name_of(argument.role));
  add(is_filled && !argument.indices, "range",
      fmt::format("[{}, {}]", argument.low, argument.high));
  add(argument.indices.has_value(), "indices", text_of(argument.indices.value_or(Formula())));
  add(argument.order != Order::random, "order", name_of(argument.order));
  add(has_tolerance, "tolerance",
      fmt::format("{{absolute: {}, relative: {}}}", text_of(argument.tolerance.absolute),
                  text_of(argument.tolerance.relative)));
  if (is_plain && !has_tolerance) {
    return fmt::format("{}- {{{}}}\n", indent, joined(keys, ", "));
  }
  keys.insert(keys.end(), is_plain ? 0 : 1, "members:");
  std::string text = fmt::format("{}- {}\n", indent, joined(keys, "\n  " + indent));
  for (const Argument& member : argument.members) {
    text += text_of(member, argument.name + ".", indent + "    ", true);
  }
  return text;
}

std::string arguments_text(const Problem& problem) {
  std::string text;
  for (const Argument& argument : problem.arguments) {
    const std::optional<StructParameter>& owner = argument.passed_in;
    if (owner && starts_parameter(problem, argument)) {
      text += fmt::format("  - name: {}\n    declared: \"{}\"\n    bytes: {}\n    members:\n",
                          owner->name, owner->declared, owner->bytes);
    }
    text += owner ? text_of(argument, owner->name + ".", "      ") : text_of(argument, "", "  ");
  }
  return text;
}

std::string text_of(const Problem& problem, const NamedCase& named) {
  std::string text =
      fmt::format("  {}:\n    sizes: {}\n", named.name, text_of(problem, Case{named.sizes}));
  text += named.seed ? fmt::format("    seed: {}\n", *named.seed) : "";
  const auto add = [&text](std::string_view key, const auto& map, const auto& in_words) {
    Words entries;
    for (const auto& [name, value] : map) {
      entries.push_back(fmt::format("{}: {}", name, in_words(value)));
    }
    text += map.empty() ? "" : fmt::format("    {}: {{{}}}\n", key, joined(entries, ", "));
  };
  const auto file_name = [](const std::filesystem::path& file) { return file.string(); };
  add("ranges", named.ranges,
      [](Range range) { return fmt::format("[{}, {}]", range.low, range.high); });
  add("inputs", named.inputs, file_name);
  add("expected", named.expected, file_name);
  add("absolute", named.absolute, [](double absolute) { return absolute; });
  return text;
}

// The parts of the grader that only some problems have.
std::string extras_of(const Problem& problem, const Words& unreached) {
  std::string named;
  for (const NamedCase& each : problem.named_cases) {
    named += text_of(problem, each);
  }
  std::string text = named.empty() ? "" : filled("named_cases.yaml") + named;
  text += unreached.empty()
              ? ""
              : filled("unreached.yaml", {{"LINES", as_utf8(joined(unreached, "\n#   "))}});
  text +=
      problem.against.empty() ? "" : filled("against.yaml", {{"FILE", problem.against.string()}});
  return text + (problem.simulator_only ? filled("simulator_only.yaml") : "");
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
  for (const Argument& part = parts_of(buffer).front(); const Formula& extent : part.shape) {
    extents.push_back(text_of(extent));
  }
  return "[" + joined(extents, ", ") + "]";
}

std::string grader_text(const Problem& problem, std::string_view reference,
                        const Words& unreached) {
  std::string arguments = arguments_text(problem);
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
                                {"BYTES", text_of(problem.bytes)}}) +
         extras_of(problem, unreached);
}

}  // namespace labrun
