// The Classroom answers each student's requests, whether they come from a terminal or from the
// browser lab. It keeps their files first, and only then queues them.
#pragma once

#include <mutex>
#include <set>

#include "class_db/accounts.h"
#include "classroom/allowance.h"
#include "classroom/dispatcher.h"
#include "classroom/speeds.h"

namespace labrun::classroom {

// For any thread.
class Classroom : private JobRecords {
 public:
  // Reads every grader, and queues again whatever the last run had not finished.
  Classroom(const Course& course, class_db::Database& database,
            std::function<void(const std::string&)> log);

  const Course& course() const { return *course_; }
  class_db::Database& database() const { return *database_; }
  const remote::Standards& standards() const { return standards_; }
  Dispatcher& dispatcher() { return dispatcher_; }
  Allowances& allowances() { return allowances_; }

  // Throws only what `report` throws.
  remote::Answer answer(const class_db::Account& student, const remote::Request& request,
                        const StepReport& report);

  // Both throw Error if it is not stored. `keep_notebook` does nothing if the request has none.
  class_db::Version keep_file(std::int64_t student, const Exercise& exercise,
                              const SourceTexts& sources);
  void keep_notebook(std::int64_t student, const remote::Request& request);

  // In a closed lab, nothing more is handed in or measured.
  std::set<std::string> closed_labs();
  void set_closed(const Lab& lab, bool is_closed);

  Leaderboard leaderboard(const std::string& exercise, const class_db::Account* asker);
  void set_shows_name(std::int64_t student, bool shows_name);

 private:
  std::optional<remote::Answer> recall(const Job& job, const std::string& gpu) override;
  void conclude(const Job& job, const std::string& gpu, const remote::Answer& answer) override;
  void begin_with(const std::string& gpu) override;

  remote::Answer take_file(std::int64_t student, const remote::Request& request,
                           const StepReport& report);
  std::int64_t keep_request(std::int64_t student, const remote::Request& request);
  remote::Answer take_turn(const JobHandle& job, const StepReport& report);
  JobHandle job_for(std::int64_t student, remote::Request request) const;
  std::string judged_under(const std::string& exercise) const;
  JobHandle job_of(const class_db::Version& version) const;
  void queue_unfinished();
  void queue_confirmation(std::int64_t version);
  void queue_next_in_doubt(const class_db::Version& counted, const std::string& gpu);
  bool note_tried(std::int64_t version, const std::string& gpu);
  remote::Answer standing_of(std::int64_t student);
  bool record(const Job& job, const std::string& gpu, const remote::Answer& answer);
  void require_open(const std::string& lab);
  std::string remark_on(std::int64_t version);

  const Course* course_;
  class_db::Database* database_;
  std::function<void(const std::string&)> log_;
  remote::Standards standards_;
  Speeds speeds_;
  Allowances allowances_;
  std::mutex tried_turn_;
  std::set<std::pair<std::int64_t, std::string>> tried_;  // Each version, with the GPU.
  Dispatcher dispatcher_;
};

}  // namespace labrun::classroom
