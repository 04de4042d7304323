#include "practice/save_watcher.h"

#include <fmt/core.h>

#include <utility>

#include "practice/standing.h"

namespace labrun {
namespace {

namespace fs = std::filesystem;

constexpr unsigned looks_per_round = 20;

// Empty for a file that is gone or empty, as it is halfway through a save.
std::string stamp_of_file(const fs::path& file) {
  std::error_code failure;
  const std::uintmax_t size = fs::file_size(file, failure);
  if (failure || size == 0) {
    return "";
  }
  return fmt::format("{} {} ", size, fs::last_write_time(file, failure).time_since_epoch().count());
}

}  // namespace

SaveWatcher::SaveWatcher(const Course& course, Workspace workspace)
    : workspace_(std::move(workspace)) {
  for (const Exercise* exercise : course.exercises()) {
    files_[exercise].reported = stamp_of_file(workspace_.file_of(*exercise));
  }
}

std::string SaveWatcher::stamp_of(const Exercise& exercise) const {
  const fs::path file = workspace_.file_of(exercise);
  const std::string stamp = stamp_of_file(file);
  if (stamp.empty()) {
    return "";
  }
  return stamp + digest_of_file(file) +
         (exercise.worksheet ? stamp_of_file(workspace_.notebook_file(exercise.lab)) : "");
}

bool SaveWatcher::has_settled_anew(Seen& seen, std::string stamp) {
  const bool settled = stamp == seen.latest;
  seen.latest = std::move(stamp);
  return settled && !seen.latest.empty() && seen.latest != seen.reported;
}

void SaveWatcher::turn_to(const Exercise& exercise) {
  current_ = &exercise;
  texts_ = {.reported = stamp_of(exercise)};
  files_[current_].reported = stamp_of_file(workspace_.file_of(exercise));
}

const Exercise* SaveWatcher::look() {
  const Exercise& current = *current_;
  if (has_settled_anew(texts_, stamp_of(current))) {
    return &current;
  }
  if (++looks_ % looks_per_round == 0) {
    for (auto& [exercise, seen] : files_) {
      if (exercise != &current &&
          has_settled_anew(seen, stamp_of_file(workspace_.file_of(*exercise)))) {
        return exercise;
      }
    }
  }
  return nullptr;
}

}  // namespace labrun
