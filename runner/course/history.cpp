#include "course/history.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <ctime>
#include <memory>
#include <sstream>
#include <stdexcept>

#include "course/digest.h"
#include "course/workspace.h"
#include "model/error.h"
#include "model/files.h"
#include "model/named.h"

namespace labrun {
namespace {

using Json = nlohmann::json;

constexpr int history_format = 1;

Json json_of(const Experiment& experiment) {
  Json object{{"is_baseline", experiment.is_baseline}, {"hypothesis", experiment.hypothesis},
              {"timed_case", experiment.timed_case},   {"counted_case", experiment.counted_case},
              {"counts", experiment.counts},           {"diagnoses", Json::array()}};
  if (experiment.prediction) {
    object["prediction"] = *experiment.prediction;
  }
  for (const Experiment::Diagnosis& diagnosis : experiment.diagnoses) {
    object["diagnoses"].push_back({{"kind", name_of(diagnosis.kind)},
                                   {"message", diagnosis.message},
                                   {"line", diagnosis.line},
                                   {"code", diagnosis.code}});
  }
  return object;
}

Experiment experiment_in(const Json& object) {
  Experiment experiment{.is_baseline = object.at("is_baseline"),
                        .hypothesis = object.at("hypothesis"),
                        .timed_case = object.at("timed_case"),
                        .counted_case = object.at("counted_case"),
                        .counts = object.at("counts")};
  if (object.contains("prediction")) {
    experiment.prediction = object.at("prediction").get<double>();
  }
  for (const Json& diagnosis : object.at("diagnoses")) {
    experiment.diagnoses.push_back({named(diagnosis.at("kind"), last_finding_kind),
                                    diagnosis.at("message"), diagnosis.at("line"),
                                    diagnosis.at("code")});
  }
  return experiment;
}

Json json_of(const Attempt& attempt) {
  Json line{{"format", history_format}, {"exercise", attempt.exercise},
            {"digest", attempt.digest}, {"time", attempt.time},
            {"seed", attempt.seed},     {"backend", name_of(attempt.backend)},
            {"device", attempt.device}, {"verdict", name_of(attempt.verdict)},
            {"rungs", Json::object()},  {"evidence", attempt.evidence}};
  for (const auto& [name, state] : attempt.rungs) {
    line["rungs"][name] = name_of(state);
  }
  if (const std::optional<Timing>& speed = attempt.speed) {
    line["speed"] = {{"baseline", speed->baseline},       {"ms", speed->ms},
                     {"baseline_ms", speed->baseline_ms}, {"spread", speed->spread},
                     {"samples", speed->samples},         {"launches", speed->launches}};
  }
  if (const std::optional<Figures>& figures = attempt.figures) {
    line["figures"] = {{"case", figures->test_case},
                       {"bytes", figures->bytes},
                       {"footprint_bytes", figures->footprint_bytes},
                       {"relative_error", figures->relative_error}};
  }
  if (attempt.experiment) {
    line["experiment"] = json_of(*attempt.experiment);
  }
  return line;
}

Attempt attempt_in(const Json& line) {
  Attempt attempt{.exercise = line.at("exercise"),
                  .digest = line.at("digest"),
                  .time = line.at("time"),
                  .seed = line.at("seed"),
                  .backend = named(line.at("backend"), Backend::sim),
                  .device = line.at("device"),
                  .verdict = named(line.at("verdict"), Verdict::error)};
  for (const auto& [name, state] : line.at("rungs").items()) {
    attempt.rungs[name] = named(state, RungState::unverified);
  }
  attempt.evidence = line.value("evidence", attempt.evidence);
  if (line.contains("speed")) {
    const Json& speed = line.at("speed");
    attempt.speed = Timing{speed.at("baseline"), speed.at("ms"),      speed.at("baseline_ms"),
                           speed.at("spread"),   speed.at("samples"), speed.value("launches", 1)};
  }
  if (line.contains("figures")) {
    const Json& figures = line.at("figures");
    attempt.figures = Figures{figures.at("case"), figures.at("bytes"),
                              figures.at("footprint_bytes"), figures.at("relative_error")};
  }
  if (line.contains("experiment")) {
    attempt.experiment = experiment_in(line.at("experiment"));
  }
  return attempt;
}

std::optional<Attempt> parse_line(const std::string& text, const std::filesystem::path& history) {
  try {
    const Json line = Json::parse(text);
    if (line.at("format").get<int>() > history_format) {
      refuse_newer_format(history);
    }
    return attempt_in(line);
  } catch (const Json::exception&) {
    return std::nullopt;
  } catch (const std::out_of_range&) {
    return std::nullopt;
  }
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
  const std::string line = (cut_short ? "\n" : "") +
                           json_of(attempt).dump(-1, ' ', false, Json::error_handler_t::replace) +
                           "\n";
  require(write(fileno(file.get()), line.data(), line.size()) == std::ssize(line));
}

std::vector<Attempt> read_history(const std::filesystem::path& history) {
  std::vector<Attempt> attempts;
  if (!std::filesystem::exists(history)) {
    return attempts;
  }
  std::istringstream lines(read_file(history));
  for (std::string line; std::getline(lines, line);) {
    if (std::optional<Attempt> attempt = parse_line(line, history)) {
      attempts.push_back(std::move(*attempt));
    }
  }
  return attempts;
}

}  // namespace labrun
