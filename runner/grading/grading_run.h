// A GradingRun: one run of `grade`, from the download to the gradebook.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "grading/enrolment.h"
#include "grading/grades/class_summary.h"
#include "grading/grades/roster_filling.h"
#include "grading/judging/folder_guard.h"
#include "grading/judging/judge_queue.h"

namespace labrun::grading {

struct Request {
  std::filesystem::path download;
  GradingFolder out;
  Backend backend = Backend::gpu;
  std::optional<std::uint64_t> seed;
  std::optional<std::filesystem::path> adjustments;
  std::optional<std::filesystem::path> roster;
  std::optional<std::string> column;
  bool scale = false;
  bool replace_marks = false;
  bool hide_names = false;
  bool allow_unconfined = false;
  bool judges_here =
      true;  // Otherwise a cluster's nodes will, and this machine need not be fit to.
  unsigned workers = 1;
  ProgressReport progress;
  std::function<void(const std::string&)> say;  // Told what the instructor should know.
};

// Throws an Error that says what is at risk, unless the compiler can be confined or need not be.
void require_confinement(bool allow_unconfined);

// Every mistake in what the instructor gave is found on construction, before any file is judged.
class GradingRun {
 public:
  GradingRun(const Selection& selection, Request request);

  Platform platform() const { return platform_; }
  const std::vector<Student>& students() const { return students_; }
  const std::vector<std::filesystem::path>& adjustments_files() const { return adjustments_files_; }

  // What has been entered in the roster, and where; empty if there is none.
  std::string roster_summary() const { return filling_ ? filling_->summary() : ""; }

  // Returns how many of the jobs were still to do.
  std::size_t judge();

  // Writes every output from the records as they stand.
  ClassSummary publish();

 private:
  void read_adjustments();
  void read_roster();
  void read_class(const EarlierGrades& earlier);
  void remember();
  void raise(Concern::Topic topic, const std::vector<std::string>& sentences);

  const Selection& selection_;
  Request request_;
  std::optional<Gpus> gpus_;
  Descriptor lock_;
  std::unique_ptr<WriteLog> log_;
  Settings settings_;
  std::vector<std::filesystem::path> adjustments_files_;
  Adjustments adjustments_;
  std::optional<Roster> roster_;
  std::optional<RosterFilling> filling_;
  Platform platform_ = Platform::folders;
  Receipts receipts_;
  Enrolment enrolment_;
  std::vector<Student> students_;  // Those of the enrolment, in its order.
  std::vector<Concern> concerns_;
};

// Judges some of a class's jobs, beside other machines that judge the rest. Returns how many of
// them are still unsettled.
std::size_t judge_share(const Selection& selection, const Request& request,
                        const std::vector<Job>& jobs);

}  // namespace labrun::grading
