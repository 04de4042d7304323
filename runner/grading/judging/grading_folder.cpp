#include "grading/judging/grading_folder.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <random>

#include "course/yaml_value.h"
#include "grading/intake/source_store.h"
#include "support/files.h"
#include "support/lines.h"

namespace labrun::grading {
namespace {

namespace fs = std::filesystem;

constexpr int settings_format = 2;  // Format 1 has no `only`, `roster`, `column` or `scale`.

std::string entry(std::string_view key, const std::string& text) {
  return text.empty() ? "" : fmt::format("{}: '{}'\n", key, replaced(text, "'", "''"));
}

Settings read_settings(const fs::path& path) {
  const YamlValue file = YamlValue::load(path);
  if (file.at("format").whole_number() > settings_format) {
    file.at("format").fail("another version of labrun wrote this. Use it, or a new --out folder.");
  }
  const auto text = [&](const char* key) {
    return file.find(key) == nullptr ? "" : file.at(key).text();
  };
  return {std::stoull(file.at("seed").text()),
          text("gpu"),
          text("secret"),
          text("adjustments"),
          text("only"),
          text("roster"),
          text("column"),
          file.find("scale") != nullptr};
}

}  // namespace

Descriptor lock_file(const fs::path& file, const std::function<void()>& waiting) {
  Descriptor lock = open_file(file);
  // Some clusters' file systems have no locks. Work goes on there, as every write is safe to
  // repeat.
  if (lockf(lock.number(), F_TLOCK, 0) != 0 && (errno == EACCES || errno == EAGAIN)) {
    if (waiting) {
      waiting();
    }
    while (lockf(lock.number(), F_LOCK, 0) != 0 && errno == EINTR) {
    }
  }
  return lock;
}

Settings GradingFolder::settle(const std::function<void(Settings&)>& change) const {
  const Descriptor lock = lock_file(state() / "settings.lock");
  const fs::path path = state() / "settings.yaml";
  std::random_device random;
  Settings settings{.seed = random(), .secret = fmt::format("{:x}{:x}", random(), random())};
  if (fs::exists(path)) {
    settings = read_settings(path);
  }
  if (change) {
    change(settings);
  }
  keep_file(path,
            fmt::format("format: {}\nseed: {}\n{}{}{}{}{}{}{}", settings_format, settings.seed,
                        entry("gpu", settings.gpu), entry("secret", settings.secret),
                        entry("adjustments", settings.adjustments), entry("only", settings.only),
                        entry("roster", settings.roster), entry("column", settings.column),
                        entry("scale", settings.scale ? "true" : "")));
  return settings;
}

}  // namespace labrun::grading
