// The zips with which Moodle and Canvas give each student their feedback, in one upload.
#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>

#include "grading/formats/archive.h"
#include "grading/grades/grade.h"
#include "grading/judging/grading_folder.h"
#include "grading/judging/write_log.h"

namespace labrun::grading {

class FeedbackUploads {
 public:
  FeedbackUploads(const Grader& grader, GradingFolder folder)
      : grader_(grader), folder_(std::move(folder)) {}

  // `page` is the student's own. A team gets one that says nothing personal.
  void add(const Grade& grade, const std::string& page);
  void finish(WriteLog& log);

 private:
  void add_file(const Identity& owner, const Grade& grade, const std::string& page);
  ZipWriter& zip_for(const std::filesystem::path& file);
  std::filesystem::path draft_of(const std::filesystem::path& file) const;

  const Grader& grader_;
  GradingFolder folder_;
  std::map<std::filesystem::path, std::unique_ptr<ZipWriter>> zips_;
  std::set<std::string> answered_;  // By Identity::upload.
};

}  // namespace labrun::grading
