#include "report/markdown.h"

#include "framework/catch.h"

namespace labrun {
namespace {

TEST_CASE("a lesson's table is shown in columns, without its markup") {
  Page page(Terminal{});
  add_markdown(
      page,
      "Roofs:\n| regime | limit |\n|---|---|\n| **overhead** | µs |\n| memory | bytes |\n\nAfter.");
  CHECK(page.text() ==
        "Roofs:\n\n  regime    limit\n  overhead  µs\n  memory    bytes\n\nAfter.\n");
}

TEST_CASE("lists, links and code keep their meaning in a terminal") {
  Page page(Terminal{.width = 24});
  add_markdown(page,
               "3. one two three four five six\n4. `a ** b`\n   * *inner*\n\n"
               "[It](http://a.b) &lt; 2\n\n~~~\n# no heading\n\n- no list\n~~~\n");
  CHECK(page.text() ==
        "3. one two three four\n   five six\n4. `a ** b`\n   - *inner*\n\n"
        "It (http://a.b) < 2\n\n  # no heading\n\n  - no list\n");
}

TEST_CASE("bold text stays bold where it wraps, and an entity cannot reach the terminal") {
  Page page(Terminal{.width = 20, .colour = true});
  add_markdown(page, "Some **words that are very** bold&#27;");
  CHECK(page.text() == "Some \x1b[1mwords that are\x1b[0m\n\x1b[1mvery\x1b[0m bold\\x1b\n");
}

}  // namespace
}  // namespace labrun
