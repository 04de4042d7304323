#include "grading/formats/csv.h"

#include <boost/spirit/home/x3.hpp>

#include <iomanip>
#include <sstream>

#include "support/error.h"
#include "support/lines.h"

namespace labrun::grading {

// Debian and conda-forge have no CSV library in common, so RFC 4180's grammar is given to Spirit.
std::vector<Row> parse_csv(std::string_view text, char separator) {
  namespace x3 = boost::spirit::x3;
  const auto quoted = x3::rule<class Quoted, std::string>() =
      '"' >> *(~x3::char_('"') | ('"' >> x3::char_('"'))) >> '"';
  const auto plain = x3::rule<class Plain, std::string>() =
      !x3::lit('"') >> *(x3::char_ - separator - x3::eol);
  const auto row = x3::rule<class Line, Row>() = (quoted | plain) % separator;
  std::vector<Row> rows;
  if (!x3::parse(text.begin(), text.end(), row % x3::eol >> x3::eoi, rows)) {
    throw Error("a quotation mark is out of place or never closed");
  }
  std::erase(rows, Row{""});
  return rows;
}

std::string csv_line(const Row& row) {
  std::ostringstream line;
  for (const std::string& cell : row) {
    line << (&cell == row.data() ? "" : ",");
    // A spreadsheet may split at any of these, and then find a formula in the second half.
    if (cell.find_first_of(",;\t\"\r\n") == std::string::npos) {
      line << cell;
    } else {
      line << std::quoted(cell, '"', '"');
    }
  }
  return line.str() + "\n";
}

std::string as_spreadsheet_text(const std::string& text) {
  const bool is_formula =
      trimmed(text).find_first_of("=+-@") == 0 || text.find_first_of("\t\r") == 0;
  return is_formula ? "'" + text : text;
}

}  // namespace labrun::grading
