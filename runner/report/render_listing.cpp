#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "report/render.h"
#include "report/text.h"
#include "support/lines.h"

namespace labrun {
namespace {

constexpr std::size_t number_width = 5;

using SourceLines = std::map<std::string, std::vector<std::string_view>>;

// The line under its number, wrapped to the column.
std::vector<std::string> rows_of(const SourceLines& lines, const SourceLine& where,
                                 std::size_t width) {
  const auto file = lines.find(where.file);
  const auto number = static_cast<std::size_t>(where.line);
  if (file == lines.end() || number == 0 || number > file->second.size()) {
    return {};
  }
  std::string text = printable(file->second[number - 1]);
  text.erase(0, text.find_first_not_of(' '));
  std::vector<std::string> rows =
      wrapped(where.file.empty() ? text : fmt::format("({}) {}", printable(where.file), text),
              width - number_width);
  for (std::size_t row = 0; row < rows.size(); ++row) {
    rows[row] = fmt::format("{:>4} {}", row == 0 ? std::to_string(number) : "", rows[row]);
  }
  return rows;
}

}  // namespace

void add_listing(Page& page, const Listing& listing, const SourceTexts& sources,
                 std::string_view language) {
  SourceLines lines;
  for (const auto& [name, text] : sources) {
    lines[name] = lines_of(text);
  }
  const std::size_t width = std::clamp<std::size_t>(page.room() * 11 / 20, 24, 90);
  for (const ListedFunction& function : listing) {
    page.gap().add(padded(function.name, width + 3), Ink::bold).add(language, Ink::bold).end_line();
    for (const Passage& passage : function.passages) {
      const std::vector<std::string> left = rows_of(lines, passage.source, width);
      const std::vector<std::string>& right = passage.instructions;
      for (std::size_t row = 0; row < std::max(left.size(), right.size()); ++row) {
        page.add(padded(row < left.size() ? clipped(left[row], width) : "", width));
        page.add(" │ ", Ink::faint).add(row < right.size() ? right[row] : "").end_line();
      }
    }
  }
}

}  // namespace labrun
