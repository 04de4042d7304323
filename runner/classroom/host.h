// `labrun host`: puts a class's accounts, queue, workers and pages together, and serves them.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "class_db/accounts.h"
#include "classroom/links.h"
#include "course/course.h"

namespace labrun::classroom {

struct HostOptions {
  std::filesystem::path state;
  ClassList list;  // Those who have no account yet get one.
  std::string listen = "127.0.0.1";
  std::optional<int> port;         // 0 is any. With none or 0, it prefers its last.
  std::optional<std::string> url;  // How students reach it; remembered.
  std::optional<Backend> backend;
  std::vector<std::string> commands;  // With any, this machine's GPUs are not used.
  std::optional<unsigned> local_workers;
};

struct HostSummary {
  std::string listening;
  std::string address;  // As the links have it.
  std::size_t students = 0;
  Enrolment enrolment;
  bool uses_machine_name = false;  // In the links, for want of --url.
  std::filesystem::path links_file;
  std::filesystem::path instructor_file;
  std::string instructor_link;
  std::string workers;  // A sentence.
};

struct HostListener {
  std::function<void(const HostSummary&)> started;
  std::function<void(const std::string&)> log;  // For any thread. It is never given a link.
};

// Serves until SIGINT or SIGTERM, and then ends the process. Call it with no other thread running.
// Throws Error if it cannot start.
[[noreturn]] void run_host(const Course& course, const HostOptions& options,
                           const HostListener& listener);

}  // namespace labrun::classroom
