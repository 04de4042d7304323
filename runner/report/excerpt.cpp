#include "report/excerpt.h"

#include <fmt/core.h>

#include <algorithm>

#include "report/text.h"
#include "support/lines.h"
#include "support/lists.h"

namespace labrun {
namespace {

constexpr std::string_view margin = "     │ ";
constexpr std::size_t most_findings = 8;

Ink ink_for_mark(char mark) {
  return mark == '.'                  ? Ink::faint
         : mark == 'o'                ? Ink::plain
         : mark == '?' || mark == '-' ? Ink::yellow
                                      : Ink::red;
}

// With values, each cell is its mark and then its value. The marks need no colour to be read.
void add_grid(Page& page, const FindingGrid& grid) {
  const std::size_t width = largest_of(grid.values, width_of);
  page.add(margin, Ink::faint).end_line();
  page.add(margin, Ink::faint).paragraph(grid.title, Ink::bold, margin);
  std::size_t cell = 0;
  for (const std::string& row : grid.marks) {
    page.add(margin, Ink::faint).add("  ");
    for (const char mark : row) {
      if (cell < grid.values.size()) {
        page.add(fmt::format(" {:>{}}{}", grid.values[cell++], width,
                             mark == '.' ? " " : std::string(1, mark)),
                 ink_for_mark(mark));
      } else {
        page.add(std::string(1, mark), ink_for_mark(mark));
      }
    }
    page.end_line();
  }
  if (!grid.legend.empty()) {
    page.add(margin, Ink::faint).paragraph(grid.legend, Ink::faint, margin);
  }
}

void add_finding(Page& page, const SourceTexts& sources, const Finding& finding) {
  const std::string title = title_of(finding.kind);
  const bool error = is_error(finding.kind);
  page.gap().add("  ").add(error ? title : "advice: " + title, error ? Ink::red : Ink::yellow);
  page.paragraph(finding.test_case.empty() ? "" : " with " + finding.test_case);
  add_finding_body(page, sources, finding);
}

}  // namespace

std::string title_of(FindingKind kind) {
  return replaced(name_of(kind), "_", " ");
}

void add_excerpt(Page& page, const SourceTexts& sources, const SourceLine& where) {
  if (where.line <= 0) {
    return;
  }
  if (!where.file.empty()) {
    page.add(margin, Ink::faint).add("in " + where.file + ":", Ink::faint).end_line();
  }
  page.add(fmt::format("{:>4} │ ", where.line), Ink::faint);

  const std::string_view line = line_at(sources, where);
  const std::string whole = printable(line);
  const auto column = static_cast<std::size_t>(std::max(where.column, 1) - 1);
  const std::size_t caret = width_of(printable(first_characters(line, column)));
  // Drop the indentation, and as much more as it takes to keep the caret in view.
  std::size_t start = std::min(whole.find_first_not_of(' '), whole.size());
  if (where.column > 0) {
    start = caret + 2 > start + page.room() ? caret - page.room() / 2 : std::min(start, caret);
  }
  const std::string_view shown =
      std::string_view(whole).substr(first_characters(whole, start).size());
  page.add(clipped(shown, page.room()), Ink::bold).end_line();
  if (where.column > 0 && !line.empty()) {
    page.add(margin, Ink::faint).add(std::string(caret - start, ' ')).add("^", Ink::red).end_line();
  }
}

void add_finding_body(Page& page, const SourceTexts& sources, const Finding& finding) {
  add_excerpt(page, sources, finding.where);
  if (finding.other != finding.where) {
    add_excerpt(page, sources, finding.other);
  }
  page.add(margin, Ink::faint).paragraph(finding.message, Ink::plain, margin);
  for (const FindingGrid& grid : finding.grids) {
    add_grid(page, grid);
  }
}

void add_findings(Page& page, const SourceTexts& sources, const std::vector<Finding>& findings) {
  for (std::size_t index = 0; index < std::min(findings.size(), most_findings); ++index) {
    add_finding(page, sources, findings[index]);
  }
  if (findings.size() > most_findings) {
    page.gap().add("  ").paragraph(
        fmt::format("There are {} more, which --json lists. Start with the first one.",
                    findings.size() - most_findings));
  }
}

}  // namespace labrun
