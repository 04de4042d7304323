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
#include "serve/live_course.h"
#include "support/worker_pool.h"
#include "workspace/workspace.h"

namespace labrun::serve {

struct LabStatus {
  std::string revision;  // Differs whenever there may be something new to show.
  std::string checking;  // The exercise, if any.
};

// For any thread.
class Checks {
 public:
  Checks(LiveCourse& course, const Workspace& workspace, std::optional<Backend> backend);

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
  };

  void announce(const std::string& checking);
  void watch(const std::string& id);

  LiveCourse* course_;
  Workspace workspace_;
  std::optional<Backend> backend_;
  WorkerPool pool_{1};

  std::mutex one_check_;
  std::mutex state_;  // For all that follows.
  std::shared_ptr<const Course> watched_;
  SaveWatcher watcher_;
  std::string current_;  // The exercise that the watcher is turned to.
  std::map<std::string, Latest> latest_;
  std::string checking_;
  std::uint64_t announcements_ = 0;
};

}  // namespace labrun::serve
