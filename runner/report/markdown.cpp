#include "report/markdown.h"

#include <algorithm>
#include <string>
#include <vector>

#include "report/text.h"
#include "support/lines.h"

namespace labrun {
namespace {

constexpr std::size_t widest_text = 100;

// The length of "- " or "12. " at the start of a line, or 0.
std::size_t list_marker(std::string_view line) {
  if (line.starts_with("- ") || line.starts_with("* ")) {
    return 2;
  }
  const std::size_t digits = std::min(line.find_first_not_of("0123456789"), line.size());
  return digits > 0 && line.substr(digits).starts_with(". ") ? digits + 2 : 0;
}

void add_paragraph(Page& page, std::string_view text) {
  const std::size_t marker = list_marker(text);
  std::string margin(text.substr(0, marker));
  bool bold = false;
  bool in_code = false;
  for (const std::string& line :
       wrapped(printable(text.substr(marker)), std::min(page.room(), widest_text) - marker)) {
    page.add(margin);
    margin.assign(marker, ' ');
    std::string run;
    for (std::size_t index = 0; index < line.size(); ++index) {
      in_code = in_code != (line[index] == '`');
      if (!in_code && line.compare(index, 2, "**") == 0) {
        page.add(run, bold ? Ink::bold : Ink::plain);
        run.clear();
        bold = !bold;
        ++index;
      } else {
        run += line[index];
      }
    }
    page.add(run, bold ? Ink::bold : Ink::plain).end_line();
  }
}

using TableRow = std::vector<std::string>;

TableRow cells_of(std::string_view line) {
  std::string text = printable(line.substr(1));
  for (std::size_t stars = text.find("**"); stars != std::string::npos; stars = text.find("**")) {
    text.erase(stars, 2);
  }
  TableRow cells;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find('|', start), text.size());
    cells.emplace_back(trimmed(std::string_view(text).substr(start, end - start)));
    start = end + 1;
  }
  return cells;
}

void add_table(Page& page, const std::vector<TableRow>& rows) {
  std::vector<std::size_t> widths;
  for (const TableRow& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t column = 0; column < row.size(); ++column) {
      widths[column] = std::max(widths[column], width_of(row[column]));
    }
  }
  for (const TableRow& row : rows) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      page.add("  ").add(
          column + 1 < row.size() ? padded(row[column], widths[column]) : row[column],
          &row == rows.data() ? Ink::bold : Ink::plain);
    }
    page.end_line();
  }
}

}  // namespace

void add_markdown(Page& page, std::string_view markdown) {
  std::string paragraph;
  std::vector<TableRow> table;
  const auto finish_paragraph = [&] {
    add_table(page, table);
    table.clear();
    if (!paragraph.empty()) {
      add_paragraph(page, paragraph);
      paragraph.clear();
    }
  };
  bool fenced = false;
  for (const std::string_view line : lines_of(markdown)) {
    const std::string_view words = trimmed(line);
    if (words.starts_with("```")) {
      finish_paragraph();
      fenced = !fenced;
    } else if (!fenced && words.starts_with('|')) {
      if (table.empty()) {
        finish_paragraph();
      }
      if (words.find_first_not_of("|-: ") != std::string_view::npos) {
        table.push_back(cells_of(words));
      }
    } else if (fenced || (paragraph.empty() && line.starts_with("    "))) {
      finish_paragraph();
      page.add("  ").add(line).end_line();
    } else if (words.empty()) {
      finish_paragraph();
      page.gap();
    } else if (const std::size_t level = line.find_first_not_of('#');
               level > 0 && level < line.size() && line[level] == ' ') {
      finish_paragraph();
      page.gap().paragraph(trimmed(line.substr(level)), Ink::bold);
    } else {
      if (list_marker(words) > 0) {
        finish_paragraph();
      }
      paragraph.append(paragraph.empty() ? "" : " ").append(words);
    }
  }
  finish_paragraph();
}

}  // namespace labrun
