#include "grading/grades/roster.h"

#include <algorithm>
#include <cmath>

#include "grading/formats/names.h"
#include "support/error.h"
#include "support/files.h"
#include "support/lines.h"
#include "support/saved_text.h"
#include "support/sha256.h"

namespace labrun::grading {
namespace {

constexpr std::uintmax_t most_roster_bytes = std::uintmax_t{32} << 20;
constexpr std::size_t most_title_rows = 20;

// A spreadsheet saves "Unicode text" as UTF-16, and plain CSV in Windows' own encoding.
std::string read_text(const std::filesystem::path& file) {
  std::error_code missing;
  if (const auto size = std::filesystem::file_size(file, missing);
      !missing && size > most_roster_bytes) {
    throw Error("it is over {} MiB", most_roster_bytes >> 20);
  }
  const std::string bytes = read_file(file);
  if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\xd0\xcf\x11\xe0")) {
    throw Error("it is a workbook. Save it as CSV");
  }
  return saved_as_utf8(bytes);
}

std::optional<std::size_t> column_in(const Row& header, std::string_view title) {
  const auto found = std::ranges::find(header, squeezed(title), squeezed);
  return found == header.end() ? std::nullopt : std::optional<std::size_t>(found - header.begin());
}

std::string number_at_end(std::string_view cell) {
  const std::string spaced = replaced(cell, "\u00a0", " ");
  cell = trimmed(spaced);
  return std::string(cell.substr(cell.find_last_not_of("0123456789") + 1));
}

// "Participant 12", in any language.
bool is_participant(const std::string& cell) {
  return !number_at_end(cell).empty() && !number_in(cell);
}

// Moodle's headers are in the site's language, so a worksheet is also known by its first column.
std::optional<Roster> recognise(std::vector<Row> rows) {
  std::erase_if(rows, [](const Row& row) {
    return std::ranges::all_of(row, [](const std::string& cell) { return trimmed(cell).empty(); });
  });
  for (std::size_t first = 0; first < std::min(rows.size(), most_title_rows); ++first) {
    const Row& header = rows[first];
    const auto student = column_in(header, "Student");
    const auto last_name = column_in(header, "LastName");
    const auto first_name = column_in(header, "FirstName");
    const auto id = column_in(header, "ID");
    const auto identifier = column_in(header, "Identifier");
    const bool is_full = header.size() >= 3 && !header[1].empty() && !header[2].empty();
    Roster roster;
    if (student && id) {
      roster = {.platform = Platform::canvas, .name_columns = {*student}, .id_column = *id};
    } else if (last_name && first_name && id) {
      roster = {.platform = Platform::canvas,
                .name_columns = {*last_name, *first_name},
                .id_column = *id};
    } else if (is_full &&
               (identifier || (first + 1 < rows.size() && is_participant(rows[first + 1][0]) &&
                               !is_participant(header[0]) && !number_in(header[1])))) {
      roster = {.platform = Platform::moodle,
                // Under blind marking there are no names.
                .name_columns = {column_in(header, "Full name").value_or(identifier.value_or(1))},
                .id_column = identifier.value_or(0)};
    } else {
      continue;
    }
    roster.rows.assign(rows.begin() + static_cast<std::ptrdiff_t>(first), rows.end());
    return roster;
  }
  return std::nullopt;
}

Roster parse(const std::string& text) {
  std::string mistake =
      "it is neither a Canvas gradebook, with the columns 'Student' and 'ID', nor a Moodle grading "
      "worksheet";
  int unparsed = 0;
  // Canvas comes first, since a wrong separator can make any table look like a worksheet.
  for (const Platform platform : {Platform::canvas, Platform::moodle}) {
    for (const char separator : {'\t', ';', ','}) {
      try {
        if (auto roster = recognise(parse_csv(text, separator));
            roster && roster->platform == platform) {
          return *roster;
        }
      } catch (const Error& failure) {
        mistake = ++unparsed >= 3 && platform == Platform::canvas ? failure.what() : mistake;
      }
    }
  }
  throw Error(mistake);
}

void find_people(Roster& roster) {
  Row& header = roster.rows[0];
  while (trimmed(header.back()).empty()) {
    header.pop_back();
  }
  std::vector<std::string> cells;
  for (std::size_t row = 0; row < roster.rows.size(); ++row) {
    roster.rows[row].resize(std::max(roster.rows[row].size(), header.size()));
    cells.insert(cells.end(), roster.rows[row].begin(), roster.rows[row].end());
    if (squeezed(roster.name_at(row)) == "pointspossible") {
      roster.maximum_row = row;
    } else if (row > 0 && !roster.id_at(row).empty()) {
      roster.people.push_back(row);
    }
  }
  roster.hash = sha256_of_parts(cells);
}

}  // namespace

std::optional<double> number_in(const std::string& cell) {
  const std::optional<double> value = number_from<double>(replaced(trimmed(cell), ",", "."));
  return value && std::isfinite(*value) ? value : std::nullopt;
}

std::optional<std::size_t> Roster::column_titled(std::string_view title) const {
  return column_in(rows[0], title);
}

std::string Roster::name_at(std::size_t row) const {
  std::string name;
  for (const std::size_t column : name_columns) {
    const std::string_view part = trimmed(rows[row][column]);
    name.append(name.empty() || part.empty() ? "" : ", ").append(part);
  }
  return name;
}

std::string Roster::id_at(std::size_t row) const {
  const std::string& cell = rows[row][id_column];
  return platform == Platform::canvas ? plain_id(cell) : number_at_end(cell);
}

std::string Roster::maximum_of(std::size_t column) const {
  if (platform == Platform::canvas) {
    return maximum_row ? rows[*maximum_row][column] : "";
  }
  const std::size_t maximum = column_titled("Maximum Grade").value_or(column + 1);
  return people.empty() || maximum >= rows[0].size() ? "" : rows[people.front()][maximum];
}

Roster load_roster(const std::filesystem::path& file) {
  try {
    Roster roster = parse(read_text(file));
    find_people(roster);
    return roster;
  } catch (const Error& mistake) {
    throw Error("cannot use {} as a roster: {}.", file.string(), mistake.what());
  }
}

}  // namespace labrun::grading
