#include "serve/checks.h"

#include <random>

#include "model/result_json.h"
#include "practice/checker.h"
#include "practice/standing.h"
#include "report/json_document.h"
#include "serve/workspace_files.h"
#include "workspace/digest.h"
#include "workspace/rooflines.h"

namespace labrun::serve {
namespace {

std::string checked_json(const Result& result) {
  Json shown = json_of(result);
  shown["findings"] = json_of(result.findings, Detail::whole);  // With the names of a map's cells.
  return document({{"texts", result.sources}, {"result", shown}});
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

Checks::Checks(LiveCourse& course, const Workspace& workspace, std::optional<Backend> backend,
               WorkerPool& pool, std::shared_ptr<remote::FarSide> far_side)
    : course_(&course),
      workspace_(workspace),
      backend_(backend),
      pool_(&pool),
      far_side_(std::move(far_side)),
      watched_(course.now()),
      watcher_(*watched_, workspace) {
  watch(current_exercise(*watched_, workspace).id());
}

// What `labrun check` itself does, so that there is no second judge.
std::string Checks::check(const Exercise& exercise) {
  std::unique_lock turn(one_check_);
  std::uint64_t number = 0;
  save(exercise, [&] { number = ++checks_; });
  announce(number, exercise.id());
  std::string far_side;
  const auto pass_on = [&](const Result& simulated) {
    far_side = simulated.judged_by;
    keep(number, exercise, simulated);
    announce(number, exercise.id(), far_side + ": sending the file");
    turn.unlock();
  };
  const auto tell = [&](const std::string& step) {
    if (!far_side.empty()) {
      announce(number, exercise.id(), far_side + ": " + step);
    }
  };
  try {
    // A Result quotes its file, so that must be one that the lab may show.
    read_text_file(workspace_, exercise.file());
    make_current(workspace_, exercise);
    const std::shared_ptr<const Course> now = course_->now();
    const Lookup lookup(*now, workspace_.root);
    const Result result = Checker(lookup, backend_, pool_)
                              .check(workspace_.file_of(exercise), {.seed = std::random_device()(),
                                                                    .progress = tell,
                                                                    .before_far_side = pass_on,
                                                                    .far_side = far_side_});
    keep(number, exercise, result);
    announce(number, "");
    return checked_json(result);
  } catch (const Error&) {
    announce(number, "");
    throw;
  }
}

void Checks::keep(std::uint64_t check, const Exercise& exercise, const Result& result) {
  Latest outcome{result.sources.empty() ? digest_of_file(workspace_.file_of(exercise))
                                        : digest_of(result.sources),
                 checked_json(result), check};
  const std::scoped_lock lock(state_);
  if (Latest& latest = latest_[exercise.id()]; latest.check <= check) {
    latest = std::move(outcome);
    ++announcements_;
  }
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
  return {version_of(stamps + std::to_string(announcements_)), checking_, far_step_};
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

void Checks::announce(std::uint64_t check, const std::string& checking,
                      const std::string& far_step) {
  const std::scoped_lock lock(state_);
  if (check == checks_) {
    announcements_ += std::exchange(checking_, checking) != checking ? 1 : 0;
    far_step_ = far_step;
  }
}

}  // namespace labrun::serve
