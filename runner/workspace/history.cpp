#include "workspace/history.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cmath>
#include <ctime>

#include "model/result_json.h"
#include "support/files.h"
#include "support/lines.h"
#include "workspace/digest.h"

namespace labrun {

static void fields(JsonFields& json, Experiment::Diagnosis& diagnosis) {
  json.required("kind", diagnosis.kind);
  json.required("message", diagnosis.message);
  json.required("line", diagnosis.line);
  json.required("code", diagnosis.code);
}

static void fields(JsonFields& json, Experiment& experiment) {
  json.required("is_baseline", experiment.is_baseline);
  json.required("hypothesis", experiment.hypothesis);
  json.omittable("prediction", experiment.prediction);
  json.required("timed_case", experiment.timed_case);
  json.required("counted_case", experiment.counted_case);
  json.required("counts", experiment.counts);
  json.required("diagnoses", experiment.diagnoses);
  json.field("texts", experiment.texts);
}

// Format 2 added a project's texts. A line for an exercise of the course is still of format 1.
constexpr int history_format = 2;

static void fields(JsonFields& json, Attempt& attempt) {
  json.derived("format", attempt.experiment ? history_format : 1);
  json.required("exercise", attempt.exercise);
  json.required("digest", attempt.digest);
  json.required("time", attempt.time);
  json.required("seed", attempt.seed);
  json.required("backend", attempt.backend);
  json.required("device", attempt.device);
  json.required("verdict", attempt.verdict);
  json.required("rungs", attempt.rungs);
  json.field("evidence", attempt.evidence);
  json.omittable("speed", attempt.speed);
  json.omittable("figures", attempt.figures);
  json.omittable("experiment", attempt.experiment);
}

namespace {

std::optional<Attempt> parse_line(const std::string& text, const std::filesystem::path& history) {
  const Json line = json_in(text);
  if (!line.contains("format") || !line.at("format").is_number()) {
    return std::nullopt;
  }
  if (line.at("format") > history_format) {
    refuse_newer_format(history);
  }
  return value_in<Attempt>(line);
}

}  // namespace

Attempt attempt_of(const Result& result) {
  Attempt attempt{.exercise = result.exercise,
                  .digest = digest_of(result.sources),
                  .time = std::time(nullptr),
                  .seed = result.seed,
                  .backend = result.backend,
                  .device = result.device,
                  .verdict = result.verdict,
                  .speed = result.speed,
                  .figures = result.figures};
  for (const RungResult& rung : result.rungs) {
    attempt.rungs[rung.name] = rung.state;
    for (const Evidence& evidence : rung.evidence) {
      if (std::isfinite(evidence.value)) {
        attempt.evidence[evidence.measure] = evidence.value;
      }
    }
  }
  return attempt;
}

void append_attempt(const std::filesystem::path& history, const Attempt& attempt) {
  const Descriptor file = open_file(history, O_APPEND);
  // Appending is atomic on a local disk, but on a network drive it needs the lock.
  flock(file.number(), LOCK_EX);
  char last = 0;
  const bool cut_short =
      pread(file.number(), &last, 1, lseek(file.number(), 0, SEEK_END) - 1) == 1 && last != '\n';
  const std::string line =
      (cut_short ? "\n" : "") + compact_text(json_of(attempt, Detail::whole)) + "\n";
  if (write(file.number(), line.data(), line.size()) != std::ssize(line)) {
    fail_to_write(history);
  }
}

std::vector<Attempt> read_history(const std::filesystem::path& history) {
  std::vector<Attempt> attempts;
  if (!std::filesystem::exists(history)) {
    return attempts;
  }
  for (const std::string& line : split(read_file(history), '\n')) {
    if (std::optional<Attempt> attempt = parse_line(line, history)) {
      attempts.push_back(std::move(*attempt));
    }
  }
  return attempts;
}

}  // namespace labrun
