#include "workspace/history.h"

#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <ctime>
#include <memory>

#include "model/result_json.h"
#include "support/error.h"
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
}

constexpr int history_format = 1;

static void fields(JsonFields& json, Attempt& attempt) {
  json.derived("format", history_format);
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
  const Json line = Json::parse(text, nullptr, false);
  if (!line.contains("format") || !line.at("format").is_number()) {
    return std::nullopt;
  }
  if (line.at("format") > history_format) {
    refuse_newer_format(history);
  }
  return value_in<Attempt>(line);
}

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};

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
  std::error_code failure;
  std::filesystem::create_directories(history.parent_path(), failure);
  const auto require = [&](bool done) {
    if (!done) {
      throw Error(fmt::format("cannot write {}: {}", history.string(),
                              failure ? failure.message() : std::strerror(errno)));
    }
  };
  const std::unique_ptr<std::FILE, CloseFile> file(std::fopen(history.c_str(), "a+e"));
  require(file != nullptr);
  // Appending is atomic on a local disk, but on a network drive it needs the lock.
  flock(fileno(file.get()), LOCK_EX);

  const bool cut_short = std::fseek(file.get(), -1, SEEK_END) == 0 && getc(file.get()) != '\n';
  const std::string line =
      (cut_short ? "\n" : "") + compact_text(json_of(attempt, Detail::whole)) + "\n";
  require(write(fileno(file.get()), line.data(), line.size()) == std::ssize(line));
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
