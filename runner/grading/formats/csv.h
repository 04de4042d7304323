// Tables as CSV: read as a spreadsheet may have saved them, and written as UTF-8 with commas.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace labrun::grading {

using Row = std::vector<std::string>;

// Rows may differ in length, and empty lines are dropped. Throws Error for an unclosed quote.
std::vector<Row> parse_csv(std::string_view text, char separator);

// With its line end.
std::string csv_line(const Row& row);

// With an apostrophe in front, if a spreadsheet would otherwise take it for a formula.
std::string as_spreadsheet_text(const std::string& text);

}  // namespace labrun::grading
