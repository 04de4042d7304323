#include "course/demonstrations.h"

#include <fmt/core.h>

#include <algorithm>

#include "course/yaml_value.h"
#include "support/lists.h"
#include "support/wording.h"

namespace labrun {
namespace {

constexpr int demonstrations_format = 1;

// From "NAME" or "NAME.RUNG", with "LAB/" before it if that is another lab.
DemoStep kernel_named(const YamlValue& value, const Course& course, const Lab& lab) {
  const std::string& text = value.text();
  const std::size_t dot = text.find('.');
  const std::string name = text.substr(0, dot);
  const std::string id = name.find('/') == std::string::npos ? lab.id + "/" + name : name;
  const Exercise* const exercise = value.blame([&] { return &course.exercise(id); }, "");
  if (exercise->worksheet && dot == std::string::npos) {
    return {.exercise = exercise, .file = course.starter_file(*exercise)};
  }
  const std::vector<Rung>& rungs = exercise->rungs;
  const std::string wanted = dot == std::string::npos ? rungs.back().name : text.substr(dot + 1);
  const auto rung = std::ranges::find(rungs, wanted, &Rung::name);
  if (rung == rungs.end()) {
    value.fail(fmt::format("{} has no rung '{}'.{}", id, wanted,
                           suggestion(wanted, mapped(rungs, &Rung::name))));
  }
  DemoStep step{
      .exercise = exercise, .rung = &*rung, .file = course.solution_file(*exercise, *rung)};
  value.require_file(step.file);
  return step;
}

Demonstration read_demonstration(const YamlValue& value, const Course& course, const Lab& lab) {
  value.allow_keys({"title", "steps"});
  Demonstration demonstration{.title = value.at("title").text()};
  for (const YamlValue& item : value.at("steps").items()) {
    item.allow_keys({"run", "from", "ask", "explain"});
    DemoStep step = kernel_named(item.at("run"), course, lab);
    if (step.rung != nullptr && !load_problem(*step.exercise).timed) {
      item.at("run").fail(
          fmt::format("{} is not timed, so it has no bar to move.", step.exercise->id()));
    }
    if (const YamlValue* const from = item.find("from")) {
      step.before = from->text() == "starter" ? course.starter_file(*step.exercise)
                                              : kernel_named(*from, course, lab).file;
    } else if (!demonstration.steps.empty()) {
      step.before = demonstration.steps.back().file;
    }
    step.ask = item.at("ask").text();
    step.explain = item.at("explain").text();
    demonstration.steps.push_back(std::move(step));
  }
  return demonstration;
}

}  // namespace

std::vector<Demonstration> load_demonstrations(const Course& course, const Lab& lab) {
  if (!std::filesystem::exists(course.demo_file(lab))) {
    return {};
  }
  const YamlValue file = YamlValue::load(course.demo_file(lab));
  file.require_format(demonstrations_format);
  file.allow_keys({"format", "demonstrations"});
  return mapped(file.at("demonstrations").items(),
                [&](const YamlValue& item) { return read_demonstration(item, course, lab); });
}

}  // namespace labrun
