#include "report/markdown.h"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "report/text.h"
#include "support/lines.h"
#include "support/markdown_blocks.h"

namespace labrun {
namespace {

constexpr std::size_t widest_text = 100;

void add_paragraph(Page& page, const MarkdownBlock& block) {
  std::string margin = block.margin;
  const std::size_t room = std::min(page.room(), widest_text);
  std::size_t start = 0;
  for (const std::string& line : wrapped(block.text, room - std::min(margin.size(), room / 2))) {
    page.add(std::exchange(margin, std::string(margin.size(), ' ')));
    start = block.text.find(line, start);
    for (const std::size_t end = start + line.size(); start < end;) {
      const std::size_t run = start;
      while (start < end && block.bold[start] == block.bold[run]) {
        ++start;
      }
      page.add(block.text.substr(run, start - run), block.bold[run] ? Ink::bold : Ink::plain);
    }
    page.end_line();
  }
}

using TableRow = std::vector<std::string>;

void add_table(Page& page, const std::vector<TableRow>& rows) {
  const std::vector<std::size_t> widths = column_widths(rows);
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
  const std::vector<MarkdownBlock> blocks = markdown_blocks(markdown);
  for (const MarkdownBlock& block : blocks) {
    if (block.kind == MarkdownBlock::Kind::heading || (&block != blocks.data() && !block.tight)) {
      page.gap();
    }
    switch (block.kind) {
      case MarkdownBlock::Kind::paragraph:
        add_paragraph(page, block);
        break;
      case MarkdownBlock::Kind::heading:
        page.paragraph(block.text, Ink::bold);
        break;
      case MarkdownBlock::Kind::code:
        for (const std::string_view line : lines_of(block.text)) {
          page.add(std::string(block.margin.size() + 2, ' ')).add(line).end_line();
        }
        break;
      case MarkdownBlock::Kind::table:
        add_table(page, block.rows);
        break;
    }
  }
}

}  // namespace labrun
