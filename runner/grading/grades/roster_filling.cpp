#include "grading/grades/roster_filling.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "grading/formats/names.h"
#include "grading/grades/grade.h"
#include "grading/grades/roster_column.h"
#include "support/error.h"
#include "support/lines.h"
#include "support/wording.h"

namespace labrun::grading {
namespace {

// In any language it is the last column, after those of dates, which are never empty.
std::optional<std::size_t> comments_column(const Roster& roster) {
  constexpr std::size_t fewest_columns_between = 4;
  if (roster.platform != Platform::moodle || roster.column_titled("Identifier")) {
    return roster.platform == Platform::moodle ? roster.column_titled("Feedback comments")
                                               : std::nullopt;
  }
  const std::size_t last = roster.rows[0].size() - 1;
  const bool holds_comments = std::ranges::any_of(roster.people, [&](std::size_t row) {
    return roster.rows[row][last].empty() || roster.rows[row][last].starts_with("Total: ");
  });
  return last > roster.grade_column + fewest_columns_between && holds_comments ? std::optional(last)
                                                                               : std::nullopt;
}

// Moodle takes a comment for HTML, and may give it back with other tags and escapes.
std::string as_html(const std::string& text) {
  return replaced(replaced(replaced(text, "&", "&amp;"), "<", "&lt;"), ">", "&gt;");
}

std::string gist_of(const std::string& comment) {
  std::vector<std::string> words = words_of(comment);
  std::erase_if(words, [](const std::string& word) {
    return word == "amp" || word == "lt" || word == "gt" || word == "quot" || word == "p";
  });
  std::string gist = "comment";
  for (const std::string& word : words) {
    gist += " " + word;
  }
  return gist;
}

}  // namespace

RosterFilling::RosterFilling(Roster roster, const FillingRules& rules, WriteLog& log)
    : roster_(std::move(roster)),
      rules_(rules),
      log_(&log),
      maximum_(number_in(roster_.maximum_of(roster_.grade_column))),
      comments_column_(comments_column(roster_)) {
  if (rules_.scale && maximum_.value_or(0) <= 0) {
    throw Error(
        "--scale needs a roster that gives the assignment's maximum, and this one does not.");
  }
  if (!rules_.scale && maximum_ && points_text(*maximum_) != points_text(rules_.most)) {
    remarks_.push_back(
        fmt::format("The roster's assignment is out of {}, and this work is out of {}. "
                    "Points are entered as they are; --scale converts them.",
                    points_text(*maximum_), points_text(rules_.most)));
  }
}

void RosterFilling::enter(std::size_t row, std::optional<double> total,
                          const std::string& comment) {
  const std::string& cell = roster_.rows[row][roster_.grade_column];
  const auto open = roster_.column_titled("Grade can be changed");
  if (squeezed(cell) == "ex") {
    return;
  }
  if (open && squeezed(roster_.rows[row][*open]) == "no") {
    remark(row, "Moodle has locked this grade, and would ignore a new one. Unlock it there.");
  } else if (!total && !trimmed(cell).empty()) {
    remark(row, fmt::format("there is no total now, and the roster's {} is left as it is.", cell));
  } else if (const auto mark = total ? mark_for(row, *total) : std::nullopt;
             mark && enter_mark(row, *mark)) {
    filled_.insert(row);
    enter_comment(row, comment);
  }
}

// Moodle drops a grade above the maximum without a word. Canvas takes it as extra credit.
std::optional<double> RosterFilling::mark_for(std::size_t row, double total) {
  const double maximum = maximum_.value_or(total);
  const double mark = rules_.scale && rules_.most > 0 ? total * maximum / rules_.most : total;
  if (roster_.platform != Platform::moodle || mark <= maximum ||
      points_text(mark) == points_text(maximum)) {
    return mark;
  }
  const bool is_bonus = rules_.scale || rules_.most <= maximum;
  remark(row, fmt::format("{} is over the maximum of {}, and Moodle would drop it. {}",
                          points_text(mark), points_text(maximum),
                          is_bonus ? "The maximum is entered; raise it in Moodle to give more."
                                   : "Nothing is entered: give --scale, or raise it in Moodle."));
  return is_bonus ? maximum_ : std::nullopt;
}

bool RosterFilling::enter_mark(std::size_t row, double mark) {
  std::string& cell = roster_.rows[row][roster_.grade_column];
  const std::string now = points_text(mark);
  const std::optional<double> number = number_in(cell);
  const std::string before = number ? points_text(*number) : std::string(trimmed(cell));
  const bool is_blank = before.empty() || before == "-";
  if (before != now) {
    if (!is_blank && !rules_.replace && !log_->has(log_entry(row, before))) {
      remark(row, fmt::format("the roster has {}, which labrun did not write, so it stays, and {} "
                              "is not entered. --replace-marks replaces it.",
                              before, now));
      return false;
    }
    // Moodle skips a row that was graded after the worksheet was downloaded.
    const std::string from_this_worksheet = log_entry(row, "from " + roster_.hash);
    if (roster_.platform == Platform::moodle && log_->has(from_this_worksheet) &&
        !log_->has(log_entry(row, now))) {
      remark(row,
             "this grade has changed. If you uploaded the earlier one, Moodle will skip the new "
             "one: download the worksheet again, and give that as --roster.");
    }
    log_->add(from_this_worksheet);
    log_->add(log_entry(row, now));
  }
  const bool decimal_comma =
      roster_.maximum_of(roster_.grade_column).find(',') != std::string::npos;
  cell = decimal_comma ? replaced(now, ".", ",") : now;
  return true;
}

void RosterFilling::enter_comment(std::size_t row, const std::string& comment) {
  if (!comments_column_) {
    return;
  }
  std::string& cell = roster_.rows[row][*comments_column_];
  if (trimmed(cell).empty() || rules_.replace || log_->has(log_entry(row, gist_of(cell)))) {
    cell = as_html(comment);
    log_->add(log_entry(row, gist_of(cell)));
  } else {
    remark(row, "labrun did not write the comment, so it stays. --replace-marks replaces it.");
  }
}

std::string RosterFilling::log_entry(std::size_t row, const std::string& value) const {
  return fmt::format("cell\n{}\n{}\n{}", column_key(roster_), roster_.id_at(row), value);
}

void RosterFilling::remark(std::size_t row, const std::string& text) {
  remarks_.push_back(fmt::format("{} ({}): {}", roster_.name_at(row), roster_.id_at(row), text));
}

std::string RosterFilling::summary() const {
  return fmt::format("{} in the column '{}'{}", counted(filled_.size(), "mark"),
                     roster_.rows[0][roster_.grade_column],
                     comments_column_
                         ? fmt::format(", and comments in '{}'", roster_.rows[0][*comments_column_])
                         : "");
}

std::string RosterFilling::text() const {
  const bool is_canvas = roster_.platform == Platform::canvas;
  const Row& header = roster_.rows[0];
  std::string text;
  for (std::size_t row = 0; row < roster_.rows.size(); ++row) {
    const bool is_a_person = std::ranges::binary_search(roster_.people, row);
    if (row != 0 && row != roster_.maximum_row &&
        !(is_canvas ? filled_.contains(row) : is_a_person)) {
      continue;
    }
    Row cells = roster_.rows[row];
    if (is_a_person) {
      // A student may choose their name, and the platform goes by the id.
      for (const std::size_t column : roster_.name_columns) {
        cells[column] = as_spreadsheet_text(cells[column]);
      }
      cells[roster_.id_column] = is_canvas ? roster_.id_at(row) : cells[roster_.id_column];
    }
    Row kept;
    for (std::size_t column = 0; column < header.size(); ++column) {
      if (!is_canvas || column == roster_.grade_column || identifies_a_student(header[column])) {
        kept.push_back(cells[column]);
      }
    }
    text += csv_line(kept);
  }
  return text;
}

}  // namespace labrun::grading
