// Runs the lab's checks: when the page asks, and when another editor has saved a file.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "model/result.h"
#include "practice/save_watcher.h"
#include "remote/far_side.h"
#include "serve/live_course.h"
#include "support/worker_pool.h"
#include "workspace/workspace.h"

namespace labrun::serve {

struct LabStatus {
  std::string revision;  // Differs whenever there may be something new to show.
  std::string checking;  // The exercise, if any.
  std::string far_step;  // What the far side is doing with it, once the simulator has passed it.
};

// For any thread.
class Checks {
 public:
  // With no `far_side`, it uses the one that the workspace has joined, if any.
  Checks(LiveCourse& course, const Workspace& workspace, std::optional<Backend> backend,
         WorkerPool& pool, std::shared_ptr<remote::FarSide> far_side = nullptr);

  // JSON: the Result, and the texts that it is about.
  std::string check(const Exercise& exercise);

  // The same, of the exercise's last check; "null" if its file or a header has changed since.
  std::string latest(const Exercise& exercise);

  // Runs `write`, and does not take what it writes for another editor's save.
  void save(const Exercise& exercise, const std::function<void()>& write);

  // Checks a file that has been saved from outside. For one thread to call, again and again.
  void look_for_saves();

  LabStatus status();

 private:
  struct Latest {
    std::string digest;
    std::string json;
    std::uint64_t check = 0;
  };

  // Does nothing once a later check has begun.
  void announce(std::uint64_t check, const std::string& checking, const std::string& far_step = "");
  void keep(std::uint64_t check, const Exercise& exercise, const Result& result);
  void watch(const std::string& id);

  LiveCourse* course_;
  Workspace workspace_;
  std::optional<Backend> backend_;
  WorkerPool* pool_;
  std::shared_ptr<remote::FarSide> far_side_;

  std::mutex one_check_;  // On the simulator. A newer check may overtake one at the far side.
  std::mutex state_;      // For all that follows.
  std::shared_ptr<const Course> watched_;
  SaveWatcher watcher_;
  std::string current_;  // The exercise that the watcher is turned to.
  std::map<std::string, Latest> latest_;
  std::string checking_;
  std::string far_step_;
  std::uint64_t checks_ = 0;
  std::uint64_t announcements_ = 0;
};

}  // namespace labrun::serve
