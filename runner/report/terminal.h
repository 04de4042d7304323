// A Terminal's width and colours, and the Page of text that printers write for it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "model/result.h"

namespace labrun {

struct Terminal {
  std::size_t width = 100;
  bool colour = false;
  bool interactive = false;  // A line can be written over.
  std::size_t height = 24;
};

// What is behind this file descriptor, given TERM, NO_COLOR and COLUMNS.
Terminal terminal_at(int descriptor);

// The values are the terminal's own codes.
enum class Ink : std::uint8_t { plain = 0, bold = 1, faint = 2, red = 31, green = 32, yellow = 33 };

// All text goes through `printable` here, so that no printer can forget to.
class Page {
 public:
  explicit Page(const Terminal& terminal) : terminal_(terminal) {}

  // Adds to the current line.
  Page& add(std::string_view text, Ink ink = Ink::plain);
  Page& end_line();

  // Finishes the current line with `text`. Where it wraps, it goes on under its own start, or
  // after `margin` if one is given.
  Page& paragraph(std::string_view text, Ink ink = Ink::plain, std::string_view margin = "");

  // One empty line, unless there is one already.
  Page& gap();

  // The columns left on the current line; never so few that nothing fits.
  std::size_t room() const;
  const std::string& text() const { return text_; }

 private:
  Terminal terminal_;
  std::string text_;
  std::size_t column_ = 0;
};

// A sign in colour, which says the same without the colour.
void add_sign(Page& page, RungState state);

// "labrun: " and a message that says why labrun stopped.
std::string render_error(std::string_view message, const Terminal& terminal);

}  // namespace labrun
