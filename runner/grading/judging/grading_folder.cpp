#include "grading/judging/grading_folder.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <random>

#include "course/yaml_value.h"
#include "grading/intake/source_store.h"
#include "support/error.h"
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

FileLock::FileLock(const fs::path& file, const std::function<void()>& waiting) {
  std::error_code failure;
  fs::create_directories(file.parent_path(), failure);
  descriptor_ = open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  if (descriptor_ < 0) {
    throw Error(fmt::format("cannot write {}: {}", file.string(),
                            failure ? failure.message() : std::strerror(errno)));
  }
  // Some clusters' file systems have no locks. Work goes on there, as every write is safe to
  // repeat.
  if (lockf(descriptor_, F_TLOCK, 0) != 0 && (errno == EACCES || errno == EAGAIN)) {
    if (waiting) {
      waiting();
    }
    while (lockf(descriptor_, F_LOCK, 0) != 0 && errno == EINTR) {
    }
  }
}

FileLock::~FileLock() {
  close(descriptor_);
}

Settings GradingFolder::settle(const std::function<void(Settings&)>& change) const {
  const FileLock lock(state() / "settings.lock");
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
