#include "report/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "support/lines.h"
#include "support/saved_text.h"

namespace labrun {
namespace {

bool continues_character(char byte) {
  return (static_cast<unsigned char>(byte) & 0xc0) == 0x80;
}

// Controls, and the marks that reorder a line.
bool is_unsafe(char32_t code) {
  return (code < 0x20 && code != '\n' && code != '\t') || (code >= 0x7f && code < 0xa0) ||
         (code >= 0x202a && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
}

bool toggles_code(std::string_view text) {
  return std::ranges::count(text, '`') % 2 == 1;
}

// Where to end a line that would stop inside `code`: before it, unless that leaves nothing.
std::size_t before_last_code(std::string_view line) {
  const std::size_t opening = line.rfind('`');
  const std::size_t space = opening == std::string_view::npos ? opening : line.rfind(' ', opening);
  return space == std::string_view::npos || space == 0 ? line.size() : space;
}

}  // namespace

std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const std::optional<Utf8Character> character = first_utf8_character(text);
    const std::size_t length = character && !is_unsafe(character->code) ? character->bytes : 0;
    if (length == 0) {
      shown += fmt::format("\\x{:02x}", static_cast<unsigned char>(text.front()));
    } else {
      shown += text.front() == '\t' ? " " : text.substr(0, length);
    }
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return shown;
}

std::size_t width_of(std::string_view text) {
  return text.size() - static_cast<std::size_t>(std::ranges::count_if(text, continues_character));
}

std::string_view first_characters(std::string_view text, std::size_t count) {
  std::size_t end = 0;
  while (end < text.size() && (continues_character(text[end]) || count-- > 0)) {
    ++end;
  }
  return text.substr(0, end);
}

std::string padded(std::string_view text, std::size_t width) {
  return std::string(text) + std::string(width - std::min(width, width_of(text)), ' ');
}

std::string clipped(std::string_view text, std::size_t width) {
  if (width_of(text) <= width) {
    return std::string(text);
  }
  return std::string(first_characters(text, std::max<std::size_t>(width, 1) - 1)) + "…";
}

std::vector<std::size_t> column_widths(const std::vector<std::vector<std::string>>& rows) {
  std::vector<std::size_t> widths;
  for (const std::vector<std::string>& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t column = 0; column < row.size(); ++column) {
      widths[column] = std::max(widths[column], width_of(row[column]));
    }
  }
  return widths;
}

std::vector<std::string> wrapped(std::string_view text, std::size_t width) {
  std::vector<std::string> lines;
  for (std::string_view rest : lines_of(text)) {
    bool in_code = false;
    do {
      std::size_t end = first_characters(rest, width).size();
      if (end < rest.size()) {
        const std::size_t space = rest.rfind(' ', end);
        end = space != std::string_view::npos ? space : std::min(rest.find(' '), rest.size());
        if (in_code != toggles_code(rest.substr(0, end))) {
          end = before_last_code(rest.substr(0, end));
        }
      }
      in_code = in_code != toggles_code(rest.substr(0, end));
      lines.emplace_back(rest.substr(0, end));
      rest.remove_prefix(std::min(rest.find_first_not_of(' ', end), rest.size()));
    } while (!rest.empty());
  }
  return lines;
}

std::string repeated(std::string_view text, std::size_t count) {
  std::string all;
  for (std::size_t index = 0; index < count; ++index) {
    all += text;
  }
  return all;
}

std::string bar(double fraction, std::size_t width) {
  static constexpr std::array parts{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
  const double filled = fraction > 0 ? std::min(fraction, 1.0) : 0;
  const auto eighths = static_cast<std::size_t>(std::ceil(filled * 8 * static_cast<double>(width)));
  return repeated("█", eighths / 8) + parts[eighths % 8] + repeated("░", width - (eighths + 7) / 8);
}

}  // namespace labrun
