// Puts totals and comments in a Roster, and makes the file to upload.
#pragma once

#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "grading/grades/roster.h"
#include "grading/judging/write_log.h"

namespace labrun::grading {

struct FillingRules {
  double most = 0;       // What the work is out of.
  bool scale = false;    // Full marks become the roster's own maximum.
  bool replace = false;  // Marks and comments that labrun did not write are replaced too.
};

class RosterFilling {
 public:
  // `log` knows what labrun wrote on earlier runs, and is told what it writes now.
  RosterFilling(Roster roster, const FillingRules& rules, WriteLog& log);

  // An excused student, and one whose total is still open, keep the cell as it is.
  void enter(std::size_t row, std::optional<double> total, const std::string& comment);

  // For Canvas, which takes every cell that it is given as a change, it has only the one
  // assignment's column, and only the rows that labrun has filled in.
  std::string text() const;

  // "4 marks in the column 'Lab 3 (55)'".
  std::string summary() const;

  // A sentence for each thing that the instructor should know before uploading.
  const std::vector<std::string>& remarks() const { return remarks_; }

 private:
  std::optional<double> mark_for(std::size_t row, double total);
  bool enter_mark(std::size_t row, double mark);
  void enter_comment(std::size_t row, const std::string& comment);
  std::string log_entry(std::size_t row, const std::string& value) const;
  void remark(std::size_t row, const std::string& text);

  Roster roster_;
  FillingRules rules_;
  WriteLog* log_;
  std::optional<double> maximum_;
  std::optional<std::size_t> comments_column_;
  std::set<std::size_t> filled_;
  std::vector<std::string> remarks_;
};

}  // namespace labrun::grading
