#include "grading/judging/record_keys.h"

#include <fmt/core.h>

#include "compile/compiler.h"
#include "compile/toolkit.h"
#include "support/files.h"
#include "support/lines.h"
#include "support/sha256.h"
#include "support/version.h"

namespace labrun::grading {
namespace {

std::string hash_of(const Exercise& exercise, const Problem& problem, const std::string& gpu) {
  const Source reference = read_source(problem.reference);
  std::vector<std::string> parts{exercise.id(), read_file(exercise.grader), reference.text};
  for (const Header& header : reference.headers) {
    parts.push_back(header.text);
  }
  for (const Case& one : problem.all_cases()) {
    parts.push_back(one.photo.empty() ? "" : read_file(one.photo));
  }
  for (const Rung& rung : exercise.rungs) {
    const PassMark mark = rung.speed && !gpu.empty() ? rung.speed->on(gpu) : PassMark();
    parts.push_back(fmt::format("{} {} {} {} {}", rung.name, rung.points, rung.speed.has_value(),
                                mark.percent, mark.provisional));
    for (const EvidenceRule& rule : rung.evidence) {
      parts.insert(parts.end(), {rule.measure, text_of(rule.at_least), text_of(rule.at_most)});
    }
  }
  if (const std::optional<Worksheet>& sheet = exercise.worksheet) {
    parts.push_back(fmt::format("{} {}", sheet->flops_within, sheet->bytes_within));
    for (const Sizes& sizes : sheet->cases) {
      parts.push_back(describe(problem, sizes));
    }
  }
  return sha256_of_parts(parts);
}

std::string driver_version() {
  const char* const file = "/sys/module/nvidia/version";
  return std::filesystem::exists(file) ? replaced(read_file(file), "\n", "") : "";
}

}  // namespace

RecordKeys::RecordKeys(const Selection& selection, Conditions conditions)
    : conditions_(std::move(conditions)),
      run_(fmt::format("{} {} {} {} {}", labrun_version(), compiler_fingerprint(), conditions_.seed,
                       name_of(conditions_.backend), conditions_.gpu)) {
  std::vector<std::string> hashes;
  for (const Exercise* exercise : selection.exercises) {
    Standard& standard = standards_[exercise->id()] = {*exercise, load_problem(*exercise)};
    for (Rung& rung : standard.exercise.rungs) {
      if (conditions_.backend == Backend::sim && !rung.evidence.empty()) {
        rung.speed.reset();
      }
    }
    standard.hash = hash_of(standard.exercise, standard.problem, conditions_.gpu);
    hashes.push_back(standard.hash);
  }
  const Course& course = *selection.course;
  for (const Lab* lab : selection.labs) {
    for (const std::filesystem::path& file :
         {course.questions_file(*lab), course.answers_file(*lab)}) {
      hashes.push_back(std::filesystem::exists(file) ? read_file(file) : "");
    }
  }
  course_hash_ = sha256_of_parts(hashes);
}

std::string RecordKeys::key(const std::string& exercise, const std::string& source) const {
  return sha256_of_parts({run_, standard(exercise).hash, source});
}

const std::map<std::string, std::string>& versions() {
  static const std::map<std::string, std::string> known{
      {"labrun", std::string(labrun_version())},
      {"build", sha256(read_file("/proc/self/exe")).substr(0, 16)},
      {"nvrtc", fmt::format("{}.{}", nvrtc_version() / 100, nvrtc_version() % 100)},
      {"driver", driver_version()}};
  return known;
}

}  // namespace labrun::grading
