#include "serve/checks.h"

#include <random>

#include "model/result_json.h"
#include "practice/checker.h"
#include "practice/standing.h"
#include "report/json_document.h"
#include "serve/workspace_files.h"
#include "workspace/rooflines.h"

namespace labrun::serve {
namespace {

// What `labrun check` itself does, so that there is no second judge.
std::string check_as_json(const Course& course, const Workspace& workspace,
                          const Exercise& exercise, std::optional<Backend> backend,
                          WorkerPool& pool) {
  // A Result quotes its file, so that must be one that the lab may show.
  read_text_file(workspace, exercise.file());
  const Lookup lookup(course, workspace.root);
  const Result result = Checker(lookup, backend, &pool)
                            .check(workspace.file_of(exercise), {.seed = std::random_device()()});
  make_current(workspace, exercise);
  return document({{"texts", result.sources}, {"result", json_of(result)}});
}

// Of every file that the page depends on, any of which a terminal or an editor may write.
std::string stamps_of(const Course& course, const Workspace& workspace) {
  std::string stamps = stamp_of(workspace.history_file()) + stamp_of(workspace.bookmark_file()) +
                       stamp_of(remembered_file(workspace));
  for (const Lab& lab : course.labs) {
    stamps += stamps_in(workspace.root / lab.id);
    for (const Exercise& exercise : lab.exercises) {
      stamps += exercise.is_project() ? stamps_in(exercise.project) : "";
    }
  }
  return stamps;
}

}  // namespace

Checks::Checks(LiveCourse& course, const Workspace& workspace, std::optional<Backend> backend)
    : course_(&course),
      workspace_(workspace),
      backend_(backend),
      watched_(course.now()),
      watcher_(*watched_, workspace) {
  watch(current_exercise(*watched_, workspace).id());
}

std::string Checks::check(const Exercise& exercise) {
  const std::scoped_lock turn(one_check_);
  save(exercise, [] {});
  Latest outcome{digest_of_file(workspace_.file_of(exercise))};
  announce(exercise.id());
  try {
    const std::shared_ptr<const Course> now = course_->now();
    outcome.json = check_as_json(*now, workspace_, now->exercise(exercise.id()), backend_, pool_);
  } catch (const Error&) {
    announce("");
    throw;
  }
  {
    const std::scoped_lock lock(state_);
    latest_[exercise.id()] = outcome;
  }
  announce("");
  return outcome.json;
}

std::string Checks::latest(const Exercise& exercise) {
  const std::string digest = digest_of_file(workspace_.file_of(exercise));
  const std::scoped_lock lock(state_);
  const auto last = latest_.find(exercise.id());
  return last != latest_.end() && last->second.digest == digest ? last->second.json : "null";
}

void Checks::save(const Exercise& exercise, const std::function<void()>& write) {
  const std::scoped_lock lock(state_);
  write();
  watch(exercise.id());
}

void Checks::look_for_saves() {
  std::unique_lock lock(state_);
  if (course_->now() != watched_) {
    watch(current_);
  }
  const std::shared_ptr<const Course> course = watched_;  // `saved` points into it.
  const Exercise* const saved = watcher_.look();
  lock.unlock();
  try {
    if (saved != nullptr) {
      check(*saved);
    }
  } catch (const Error&) {
    return;  // The page meets the same Error, and shows it, when it opens or checks that file.
  }
}

LabStatus Checks::status() {
  const std::string stamps = stamps_of(*course_->now(), workspace_);
  const std::scoped_lock lock(state_);
  return {version_of(stamps + std::to_string(announcements_)), checking_};
}

// With `state_` held.
void Checks::watch(const std::string& id) {
  if (std::shared_ptr<const Course> now = course_->now(); now != watched_) {
    watcher_ = SaveWatcher(*now, workspace_);
    watched_ = std::move(now);
  }
  const Exercise* const exercise = watched_->find_exercise(id);
  const Exercise& current = exercise != nullptr ? *exercise : watched_->labs[0].exercises[0];
  watcher_.turn_to(current);
  current_ = current.id();
}

void Checks::announce(const std::string& checking) {
  const std::scoped_lock lock(state_);
  checking_ = checking;
  ++announcements_;
}

}  // namespace labrun::serve
