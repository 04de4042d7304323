#include "report/terminal.h"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>

#include "report/text.h"

namespace labrun {
namespace {

constexpr std::size_t least_room = 20;

std::string_view environment(const char* name) {
  const char* const value = std::getenv(name);
  return value == nullptr ? "" : value;
}

}  // namespace

Terminal terminal_at(int descriptor) {
  Terminal terminal;
  terminal.interactive = isatty(descriptor) != 0 && environment("TERM") != "dumb";
  terminal.colour = terminal.interactive && environment("NO_COLOR").empty();
  winsize size{};
  if (ioctl(descriptor, TIOCGWINSZ, &size) == 0 && size.ws_col > 0) {
    terminal.width = size.ws_col;
    terminal.height = size.ws_row;
  } else {
    const std::string_view columns = environment("COLUMNS");
    std::from_chars(columns.data(), columns.data() + columns.size(), terminal.width);
  }
  return terminal;
}

Page& Page::add(std::string_view text, Ink ink) {
  std::string shown = printable(text);
  std::ranges::replace(shown, '\n', ' ');
  column_ += width_of(shown);
  const bool coloured = terminal_.colour && ink != Ink::plain && !shown.empty();
  text_ += coloured ? fmt::format("\x1b[{}m{}\x1b[0m", static_cast<int>(ink), shown) : shown;
  return *this;
}

Page& Page::end_line() {
  text_.erase(text_.find_last_not_of(' ') + 1);
  text_ += '\n';
  column_ = 0;
  return *this;
}

Page& Page::paragraph(std::string_view text, Ink ink, std::string_view margin) {
  const std::string indent(column_, ' ');
  bool first = true;
  for (const std::string& line : wrapped(printable(text), room())) {
    if (!first) {
      end_line().add(margin.empty() ? indent : margin, margin.empty() ? Ink::plain : Ink::faint);
    }
    first = false;
    add(line, ink);
  }
  return end_line();
}

Page& Page::gap() {
  return text_.empty() || text_.ends_with("\n\n") ? *this : end_line();
}

std::size_t Page::room() const {
  return std::max(terminal_.width, column_ + least_room) - column_;
}

void add_sign(Page& page, RungState state) {
  if (state == RungState::passed) {
    page.add("✓", Ink::green);
  } else if (state == RungState::failed) {
    page.add("✗", Ink::red);
  } else {
    page.add(state == RungState::unmeasured ? "~" : "?", Ink::yellow);
  }
}

std::string render_error(std::string_view message, const Terminal& terminal) {
  // On one line, so that an editor or a search finds "file:line: key: mistake" whole.
  return Page(terminal).add("labrun: ", Ink::red).add(message).end_line().text();
}

}  // namespace labrun
