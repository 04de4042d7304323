// A Roster: a Canvas gradebook or a Moodle worksheet, to be filled in and uploaded again.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "grading/formats/csv.h"
#include "grading/intake/student.h"

namespace labrun::grading {

struct Roster {
  Platform platform = Platform::canvas;
  std::vector<Row> rows;                   // The header first. None is shorter than the header.
  std::vector<std::size_t> people;         // The rows that are students.
  std::optional<std::size_t> maximum_row;  // Canvas's "Points Possible".
  std::vector<std::size_t> name_columns;   // One, or the last name and the first.
  std::size_t id_column = 0;
  std::size_t grade_column = 0;  // Set by choose_column.
  std::string hash;              // Of its cells.

  std::optional<std::size_t> column_titled(std::string_view title) const;

  std::string name_at(std::size_t row) const;
  // The number that the platform's download has for this row's student.
  std::string id_at(std::size_t row) const;

  // The most that a column's grades can be, as it is written; may be empty.
  std::string maximum_of(std::size_t column) const;
};

// "5", "5.00" or "5,00".
std::optional<double> number_in(const std::string& cell);

// Throws an Error that says what is wrong with the file.
Roster load_roster(const std::filesystem::path& file);

}  // namespace labrun::grading
