// Writes a class's outputs, one grade at a time. Each file is either the old one or all of the new.
#pragma once

#include <fstream>
#include <set>
#include <string>

#include "grading/feedback_uploads.h"
#include "grading/grades/class_summary.h"
#include "grading/judging/grading_folder.h"

namespace labrun::grading {

class Publication {
 public:
  // With a `secret`, the class page shows aliases made from it in place of names.
  Publication(const Grader& grader, GradingFolder folder, WriteLog& log, std::string secret);

  void add(const Grade& grade);
  void raise(Concern concern) { summary_.concerns.push_back(std::move(concern)); }

  // grades.csv is written last, so a new one means that everything else is there.
  ClassSummary finish();

 private:
  std::string page_name(const Identity& student);
  void remove_old_pages() const;
  void require_results_written();

  const Grader& grader_;
  GradingFolder folder_;
  WriteLog& log_;
  FeedbackUploads uploads_;
  std::string secret_;
  std::vector<std::string> marks_;
  ClassSummary summary_;
  std::string gradebook_;
  std::ofstream results_;  // Too long to hold in memory.
  std::set<std::string> pages_;
};

}  // namespace labrun::grading
