#include "grading/formats/csv.h"

#ifdef LABRUN_CSV_BY_SPIRIT
#include <boost/spirit/home/x3.hpp>
#else
#include <csv.h>
#endif

#include <iomanip>
#include <sstream>

#include "support/error.h"
#include "support/lines.h"

namespace labrun::grading {
namespace {

#ifdef LABRUN_CSV_BY_SPIRIT

bool split_fields(std::string_view text, char separator, std::vector<Row>& rows) {
  namespace x3 = boost::spirit::x3;
  const auto quoted = x3::rule<class Quoted, std::string>() =
      '"' >> *(~x3::char_('"') | ('"' >> x3::char_('"'))) >> '"';
  const auto plain = x3::rule<class Plain, std::string>() =
      !x3::lit('"') >> *(x3::char_ - separator - x3::eol);
  const auto row = x3::rule<class Line, Row>() = (quoted | plain) % separator;
  const bool parsed = x3::parse(text.begin(), text.end(), row % x3::eol >> x3::eoi, rows);
  std::erase(rows, Row{""});
  return parsed;
}

#else

bool split_fields(std::string_view text, char separator, std::vector<Row>& rows) {
  const auto end_field = [](void* bytes, std::size_t size, void* table) {
    static_cast<std::vector<Row>*>(table)->back().emplace_back(static_cast<char*>(bytes), size);
  };
  const auto end_row = [](int, void* table) {
    static_cast<std::vector<Row>*>(table)->emplace_back();
  };
  csv_parser parser{};
  csv_init(&parser, CSV_STRICT_FINI | CSV_STRICT | CSV_APPEND_NULL);
  csv_set_delim(&parser, static_cast<unsigned char>(separator));
  csv_set_space_func(&parser, [](unsigned char) { return 0; });  // Cells are kept as they are.
  rows.emplace_back();
  const bool parsed =
      csv_parse(&parser, text.data(), text.size(), end_field, end_row, &rows) == text.size() &&
      csv_fini(&parser, end_field, end_row, &rows) == 0;
  csv_free(&parser);
  rows.pop_back();
  return parsed;
}

#endif

}  // namespace

std::vector<Row> parse_csv(std::string_view text, char separator) {
  std::vector<Row> rows;
  if (!split_fields(text, separator, rows)) {
    throw Error("a quotation mark is out of place or never closed");
  }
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
