// The browser lab on a host: the same routes as `labrun serve`, on a private workspace for each
// student, with the class's rules around them.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <mutex>

#include "classroom/classroom.h"
#include "serve/api.h"

namespace labrun::classroom {

inline constexpr std::uintmax_t most_workspace_bytes = std::uintmax_t{64} << 20;

// For any thread.
class StudentLabs {
 public:
  StudentLabs(Classroom& room, std::filesystem::path state);
  ~StudentLabs();
  StudentLabs(const StudentLabs&) = delete;
  StudentLabs& operator=(const StudentLabs&) = delete;

  // A save is in the class's database before it is acknowledged.
  serve::Reply answer(const class_db::Account& student, const serve::Route& route,
                      serve::Request request);

  // The whole workspace, as a zip.
  serve::Reply download(const class_db::Account& student);

 private:
  struct OpenLab;

  OpenLab& lab_of(const class_db::Account& student);
  void show_counted_notebook(OpenLab& lab, const std::string& subject);
  void hand_in(OpenLab& lab, std::string_view path, const serve::Request& request);

  Classroom* room_;
  std::filesystem::path state_;
  Course open_course_;  // Without the solutions and the answer keys.
  WorkerPool checking_;
  WorkerPool tracing_;

  std::mutex turn_;
  std::map<std::int64_t, std::unique_ptr<OpenLab>> labs_;
};

}  // namespace labrun::classroom
