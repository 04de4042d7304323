#include "grading/grades/roster_column.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "grading/formats/names.h"
#include "support/error.h"
#include "support/lines.h"
#include "support/wording.h"

namespace labrun::grading {
namespace {

// "Lab 3" and "55" of "Lab 3 (55)".
struct Assignment {
  std::string title;
  std::string id;  // Empty for a column that is no assignment.
};

Assignment assignment_in(const std::string& cell) {
  const std::string title(trimmed(folded(cell)));
  const std::size_t open = title.rfind('(');
  if (open == std::string::npos || !title.ends_with(')') ||
      !is_digits(title.substr(open + 1, title.size() - open - 2))) {
    return {title};
  }
  return {title.substr(0, open), title.substr(open + 1, title.size() - open - 2)};
}

// Whether some run of the title's words spells the name: "Lab 3: Memory" has "lab3", and neither
// "Lab 3.1" nor "Lab 30" does.
bool mentions(const std::string& title, const std::string& name) {
  const std::vector<std::string> words = words_of(title);
  const std::string wanted = squeezed(name);
  for (std::size_t first = 0; first < words.size(); ++first) {
    std::string run;
    for (std::size_t last = first; last < words.size(); ++last) {
      if ((run += words[last]) == wanted) {
        return last + 1 == words.size() || !is_digits(words[last + 1]);
      }
    }
  }
  return false;
}

// A quiz on the lab, or another lab.
bool is_other_work(const std::string& title, const Selection& selection) {
  static constexpr std::array kinds{
      "quiz",  "pre",   "prelab",   "post",        "postlab", "report",     "survey",
      "exam",  "essay", "reading",  "reflection",  "review",  "attendance", "participation",
      "test",  "demo",  "feedback", "bonus",       "extra",   "part",       "writeup",
      "draft", "final", "midterm",  "resubmission"};
  const std::vector<std::string> words = words_of(title);
  const auto lab = std::ranges::find(words, "lab");
  const bool numbers_a_lab = lab != words.end() && lab + 1 != words.end() && is_digits(lab[1]);
  const auto is_mentioned = [&](const Lab* one) { return mentions(title, one->id); };
  return (numbers_a_lab && std::ranges::none_of(selection.labs, is_mentioned)) ||
         std::ranges::any_of(
             words, [](const auto& word) { return std::ranges::count(kinds, word) > 0; }) ||
         std::ranges::any_of(selection.course->labs, [&](const Lab& other) {
           return is_mentioned(&other) && std::ranges::count(selection.labs, &other) == 0;
         });
}

// What an assignment for just this work could be called.
std::vector<std::string> names_of(const Selection& selection) {
  std::vector<std::string> names{selection.title()};
  if (selection.labs.size() == 1) {
    const Lab& lab = *selection.labs.front();
    names.insert(names.end(), {lab.id, lab.id + " " + lab.title});
  }
  if (selection.exercises.size() == 1) {
    const Exercise& exercise = *selection.exercises.front();
    names.insert(names.end(), {exercise.name, exercise.id(), exercise.title});
  }
  return names;
}

[[noreturn]] void ask(const std::string& why, const std::vector<std::string>& titles) {
  throw Error("{}. Say which column to fill in, with --column: {}.", why, listed(titles, "or"));
}

std::size_t named_column(const Roster& roster, const std::string& name) {
  const Row& header = roster.rows[0];
  std::vector<std::size_t> matches;
  for (std::size_t index = 0; index < header.size(); ++index) {
    const Assignment assignment = assignment_in(header[index]);
    if (squeezed(header[index]) == squeezed(name) || assignment.id == name ||
        squeezed(assignment.title) == squeezed(name)) {
      matches.push_back(index);
    }
  }
  if (matches.size() != 1) {
    ask(fmt::format("{} column of the roster is called '{}'",
                    matches.empty() ? "no" : "more than one", name),
        header);
  }
  const std::size_t column = matches.front();
  if (identifies_a_student(header[column]) || column == roster.id_column ||
      column == roster.name_columns.front() || squeezed(roster.maximum_of(column)) == "readonly") {
    throw Error("the roster's column '{}' takes no grades.", header[column]);
  }
  return column;
}

bool is_blank(const Roster& roster, std::size_t column) {
  return std::ranges::all_of(
      roster.people, [&](std::size_t row) { return trimmed(roster.rows[row][column]).empty(); });
}

std::size_t canvas_column(Roster& roster, const Selection& selection, const ColumnClues& clues) {
  const std::vector<std::string> names = names_of(selection);
  std::vector<std::string> titles;
  std::vector<std::size_t> exact;
  std::vector<std::size_t> mentioning;
  std::size_t last = 0;
  for (std::size_t column = 0; column < roster.rows[0].size(); ++column) {
    const Assignment assignment = assignment_in(roster.rows[0][column]);
    if (!assignment.id.empty() && assignment.id == clues.earlier) {
      return column;
    }
    if (std::ranges::count(names, squeezed(assignment.title), squeezed) > 0) {
      exact.push_back(column);
    } else if (assignment.id.empty()) {
      continue;
    }
    titles.push_back(roster.rows[0][last = column]);
    if (std::ranges::any_of(names,
                            [&](const auto& name) { return mentions(assignment.title, name); })) {
      mentioning.push_back(column);
    }
  }
  if (titles.empty()) {
    // Canvas offers to make an assignment of a new column.
    const std::size_t added = roster.rows[0].size();
    for (Row& row : roster.rows) {
      row.resize(added);
      row.emplace_back();
    }
    roster.rows[0][added] = selection.title();
    return added;
  }
  if (exact.size() == 1) {
    return exact.front();
  }
  // A title that is only like the work's needs the maximum to bear it out.
  const auto fits = [&](std::size_t column) {
    return !is_other_work(assignment_in(roster.rows[0][column]).title, selection) &&
           number_in(roster.maximum_of(column)).value_or(clues.most) == clues.most;
  };
  if (mentioning.size() == 1 && fits(mentioning.front())) {
    return mentioning.front();
  }
  if (titles.size() == 1 && fits(last) && is_blank(roster, last)) {
    return last;
  }
  ask("labrun cannot tell which of the roster's assignments is this one", titles);
}

// In any language, the grade comes just before the maximum, which is the same for everyone.
std::size_t moodle_column(const Roster& roster) {
  if (const auto grade = roster.column_titled("Grade")) {
    return *grade;
  }
  for (std::size_t column = roster.rows[0].size() - 1; column > 2 && !roster.people.empty();
       --column) {
    const std::string& first = roster.rows[roster.people.front()][column];
    if (number_in(first) && std::ranges::all_of(roster.people, [&](std::size_t row) {
          return roster.rows[row][column] == first;
        })) {
      return column - 1;
    }
  }
  ask("labrun cannot tell which column of the worksheet is for grades", roster.rows[0]);
}

}  // namespace

void choose_column(Roster& roster, const Selection& selection, const ColumnClues& clues) {
  if (roster.platform == Platform::moodle && roster.column_titled("Scale")) {
    throw Error(
        "this Moodle assignment is graded on a scale, and would ignore points. Set its grade's "
        "type to Point, and download the worksheet again.");
  }
  if (clues.named) {
    roster.grade_column = named_column(roster, *clues.named);
  } else if (roster.platform == Platform::canvas) {
    roster.grade_column = canvas_column(roster, selection, clues);
  } else {
    const auto earlier = clues.earlier.empty() ? std::nullopt : roster.column_titled(clues.earlier);
    roster.grade_column = earlier ? *earlier : moodle_column(roster);
  }
}

std::string column_key(const Roster& roster) {
  const Assignment assignment = assignment_in(roster.rows[0][roster.grade_column]);
  return assignment.id.empty() ? assignment.title : assignment.id;
}

bool identifies_a_student(const std::string& title) {
  static constexpr std::array titles{"student",   "lastname",   "firstname",     "id",
                                     "sisuserid", "sisloginid", "integrationid", "rootaccount",
                                     "section"};
  return std::ranges::count(titles, squeezed(title)) > 0;
}

}  // namespace labrun::grading
