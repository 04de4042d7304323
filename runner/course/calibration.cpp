#include "course/calibration.h"

#include <fmt/core.h>

#include <algorithm>

#include "course/yaml_value.h"
#include "support/files.h"
#include "support/lines.h"

namespace labrun {
namespace {

constexpr int calibration_format = 1;

bool has_speed_mark(const Exercise* exercise, const std::string& name) {
  return exercise != nullptr && std::ranges::any_of(exercise->rungs, [&](const Rung& rung) {
           return rung.name == name && rung.speed;
         });
}

// By GPU.
std::map<std::string, CardMarks> read_calibration(const Course& course) {
  std::map<std::string, CardMarks> cards;
  if (!std::filesystem::exists(calibration_file(course))) {
    return cards;
  }
  const YamlValue file = YamlValue::load(calibration_file(course));
  file.require_format(calibration_format);
  file.allow_keys({"format", "gpus"});
  for (const YamlValue& gpu : file.at("gpus").entries()) {
    for (const YamlValue& entry : gpu.entries()) {
      const Exercise* const exercise = course.find_exercise(entry.key());
      for (const YamlValue& rung : entry.entries()) {
        if (!has_speed_mark(exercise, rung.key())) {
          rung.fail(
              fmt::format("{} has no such rung with a speed mark. Delete the line.", entry.key()));
        }
        cards[gpu.key()][exercise->id()][rung.key()] = rung.percent();
      }
    }
  }
  return cards;
}

}  // namespace

std::filesystem::path calibration_file(const Course& course) {
  return course.root / "pass-marks.yaml";
}

void apply_calibration(Course& course) {
  for (auto& [gpu, marks] : read_calibration(course)) {
    for (Lab& lab : course.labs) {
      for (Exercise& exercise : lab.exercises) {
        for (Rung& rung : exercise.rungs) {
          if (rung.speed && marks[exercise.id()].contains(rung.name)) {
            rung.speed->by_model[gpu] = marks[exercise.id()][rung.name];
          }
        }
      }
    }
  }
}

void save_calibration(const Course& course, const std::string& gpu, const CardMarks& marks) {
  std::map<std::string, CardMarks> cards = read_calibration(course);
  for (const auto& [exercise, rungs] : marks) {
    cards[gpu][exercise] = rungs;
  }
  std::string text = fmt::format(
      "# Pass marks from `labrun calibrate`, in percent of each baseline. You may edit them.\n"
      "format: {}\ngpus:\n",
      calibration_format);
  for (const auto& [model, exercises] : cards) {
    text += fmt::format("  '{}':\n", replaced(model, "'", "''"));
    for (const auto& [exercise, rungs] : exercises) {
      text += fmt::format("    {}:\n", exercise);
      for (const auto& [rung, percent] : rungs) {
        text += fmt::format("      {}: {}\n", rung, percent);
      }
    }
  }
  write_file(calibration_file(course), text);
}

}  // namespace labrun
