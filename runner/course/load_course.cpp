// Reads course.yaml and the labs' files into a Course.
#include <fmt/core.h>

#include <algorithm>

#include "course/calibration.h"
#include "course/course.h"
#include "course/measure.h"
#include "course/project_files.h"
#include "course/yaml_value.h"
#include "support/error.h"
#include "support/lists.h"

namespace labrun {
namespace {

constexpr int course_format = 1;

template <typename Item>
void require_new(const YamlValue& name, const std::vector<Item>& items, std::string Item::*member) {
  if (std::ranges::find(items, name.text(), member) != items.end()) {
    name.fail(fmt::format("'{}' is used twice.", name.text()));
  }
}

SpeedMarks read_marks(const YamlValue& value) {
  SpeedMarks marks{value.at("default").percent()};
  for (const YamlValue& entry : value.entries()) {
    if (entry.key() != "default") {
      marks.by_model[entry.key()] = entry.percent();
    }
  }
  return marks;
}

EvidenceRule read_rule(const YamlValue& value) {
  value.blame([&] { measure_named(value.key()); }, "");
  value.allow_keys({"at_most", "at_least", "remedy"});
  if (value.find("at_most") == nullptr && value.find("at_least") == nullptr) {
    value.fail("give 'at_most', 'at_least' or both.");
  }
  EvidenceRule rule{.measure = value.key(), .place = value.place()};
  for (const YamlValue& limit : value.entries()) {
    if (limit.key() == "remedy") {
      rule.remedy = limit.text();
    } else {
      (limit.key() == "at_most" ? rule.at_most : rule.at_least) = limit.formula();
    }
  }
  return rule;
}

Rung read_rung(const YamlValue& value) {
  value.allow_keys({"name", "points", "speed", "evidence", "speed_only"});
  Rung rung{.name = value.at("name").name(), .points = value.at("points").whole_number()};
  if (const YamlValue* evidence = value.find("evidence")) {
    for (const YamlValue& entry : evidence->entries()) {
      rung.evidence.push_back(read_rule(entry));
    }
  }
  const YamlValue* const speed = value.find("speed");
  if (speed != nullptr) {
    rung.speed = read_marks(*speed);
    rung.place = speed->place();
  }
  if (value.has_flag("speed_only")) {
    if (speed == nullptr || !rung.evidence.empty()) {
      value.at("speed_only").fail("a speed-only rung has 'speed' and no 'evidence'.");
    }
  } else if (speed != nullptr && rung.evidence.empty()) {
    speed->fail("a rung with a speed mark needs 'evidence' too, or 'speed_only: true'.");
  }
  return rung;
}

Worksheet read_worksheet(const YamlValue& value) {
  value.allow_keys({"cases", "flops_within", "bytes_within"});
  Worksheet sheet{.place = value.place()};
  for (const YamlValue& item : value.at("cases").items()) {
    Sizes& sizes = sheet.cases.emplace_back();
    for (const YamlValue& size : item.entries()) {
      const Formula formula = size.formula();
      sizes[size.key()] = size.blame([&] { return formula({}); });
    }
  }
  for (const YamlValue& entry : value.entries()) {
    if (entry.key() != "cases") {
      if (entry.number() < 0 || entry.number() >= 1) {
        entry.fail("expected a fraction from 0 to below 1, such as 0.05.");
      }
      (entry.key() == "flops_within" ? sheet.flops_within : sheet.bytes_within) = entry.number();
    }
  }
  return sheet;
}

Exercise read_exercise(const YamlValue& value, const std::string& lab, const Course& course) {
  value.allow_keys({"id", "title", "grader", "rungs", "worksheet"});
  const YamlValue& id = value.at("id");
  const YamlValue& grader = value.at("grader");
  Exercise exercise{.lab = lab,
                    .name = id.name(),
                    .title = value.at("title").text(),
                    .grader = course.root / "graders" / (grader.name() + ".yaml")};
  for (const YamlValue& item : value.at("rungs").items()) {
    Rung rung = read_rung(item);
    require_new(item.at("name"), exercise.rungs, &Rung::name);
    exercise.rungs.push_back(std::move(rung));
  }
  if (const YamlValue* worksheet = value.find("worksheet")) {
    exercise.worksheet = read_worksheet(*worksheet);
  }
  grader.require_file(exercise.grader);
  return exercise;
}

LadderStep read_step(const YamlValue& value, const Lab& lab) {
  value.allow_keys({"exercise", "lecture"});
  const std::vector<std::string> names = mapped(lab.exercises, &Exercise::name);
  LadderStep step{names[value.at("exercise").one_of(names)]};
  if (const YamlValue* lecture = value.find("lecture")) {
    step.lecture = lecture->percent();
  }
  return step;
}

Lab read_lab(const YamlValue& value, const Course& course) {
  value.allow_keys({"id", "title", "track", "exercises", "ladder", "files"});
  Lab lab{.id = value.at("id").name(), .title = value.at("title").text()};
  require_new(value.at("id"), course.labs, &Lab::id);
  lab.track = value.has_flag("track");
  for (const YamlValue& item : value.at("exercises").items()) {
    Exercise exercise = read_exercise(item, lab.id, course);
    const YamlValue& id = item.at("id");
    require_new(id, lab.exercises, &Exercise::name);
    id.require_file(course.starter_file(exercise));
    id.require_file(course.lesson_file(exercise));
    lab.exercises.push_back(std::move(exercise));
  }
  if (const YamlValue* ladder = value.find("ladder")) {
    for (const YamlValue& item : ladder->items()) {
      const LadderStep& step = lab.ladder.emplace_back(read_step(item, lab));
      std::ranges::find(lab.exercises, step.exercise, &Exercise::name)->on_ladder = true;
    }
  }
  if (const YamlValue* files = value.find("files")) {
    // They need not exist: an edition for students has nothing under solutions/.
    for (const YamlValue& item : files->items()) {
      lab.files.push_back(course.root / item.text());
    }
  }
  return lab;
}

void check_rule(const EvidenceRule& rule, const Problem& problem) {
  const Sizes& sizes = problem.round.sizes;
  try {
    for (const std::optional<Formula>& limit : {rule.at_least, rule.at_most}) {
      if (limit) {
        (*limit)(sizes);
      }
    }
  } catch (const Error& mistake) {
    throw Error("{}: {}.", rule.place, mistake.what());
  }
  const Work work{problem.flops(sizes), problem.bytes(sizes)};
  if (const auto per = measure_named(rule.measure).per; per != nullptr && work.*per <= 0) {
    throw Error("{}: this measure needs '{}' in the grader '{}'.", rule.place,
                per == &Work::flops ? "flops" : "bytes", problem.name);
  }
}

void check_worksheet(const Worksheet& sheet, const Problem& problem) {
  for (const Sizes& sizes : sheet.cases) {
    if (!std::ranges::equal(sizes, problem.round.sizes, {}, &Sizes::value_type::first,
                            &Sizes::value_type::first)) {
      throw Error("{}: each case needs just the sizes of the grader '{}', as in {}.", sheet.place,
                  problem.name, describe(problem, problem.round.sizes));
    }
    if (problem.bytes(sizes) <= 0) {
      throw Error("{}: a worksheet needs 'bytes' in the grader '{}'.", sheet.place, problem.name);
    }
  }
}

}  // namespace

Course load_course(const std::filesystem::path& root) {
  const YamlValue file = YamlValue::load(root / "course.yaml");
  if (file.find("format") != nullptr) {
    file.require_format(course_format);
  }
  file.allow_keys({"format", "title", "labs"});
  file.at("format");
  Course course{.root = root, .title = file.at("title").text()};
  for (const YamlValue& item : file.at("labs").items()) {
    if (const YamlValue* elsewhere = item.find("file")) {
      item.allow_keys({"file"});
      const std::filesystem::path lab_file = elsewhere->file_under(root);
      course.labs.push_back(read_lab(YamlValue::load_through_cache(lab_file), course));
      course.labs.back().files.push_back(lab_file);
    } else {
      course.labs.push_back(read_lab(item, course));
    }
  }
  apply_calibration(course);
  return course;
}

Problem load_problem(const Exercise& exercise) {
  if (exercise.is_project()) {
    read_project_title(exercise);  // For its format, which says how to read the rest.
    Problem problem = load_grader(exercise.grader);
    problem.name = exercise.id();
    return problem;
  }
  Problem problem = load_grader(exercise.grader);
  // A course is handed out, hashed and packed without such files.
  if (!problem.against.empty() || std::ranges::any_of(problem.named_cases, &NamedCase::has_files)) {
    throw Error("{}: only a project's grader can have 'against' or name .npy files.",
                exercise.grader.string());
  }
  if (exercise.worksheet) {
    check_worksheet(*exercise.worksheet, problem);
  }
  for (const Rung& rung : exercise.rungs) {
    if (rung.speed && !problem.timed) {
      throw Error("{}: a speed mark needs a 'timed' case in the grader '{}'.", rung.place,
                  problem.name);
    }
    if (problem.gpu_only && !rung.evidence.empty()) {
      throw Error("{}: evidence needs the simulator, but the grader '{}' is gpu_only.", rung.place,
                  problem.name);
    }
    for (const EvidenceRule& rule : rung.evidence) {
      check_rule(rule, problem);
    }
  }
  return problem;
}

}  // namespace labrun
