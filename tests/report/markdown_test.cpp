#include "report/markdown.h"

#include "framework/catch.h"

namespace labrun {
namespace {

TEST_CASE("a lesson's table is shown in columns, without its markup") {
  Page page(Terminal{});
  add_markdown(
      page,
      "Roofs:\n| regime | limit |\n|---|---|\n| **overhead** | µs |\n| memory | bytes |\nAfter.");
  CHECK(page.text() == "Roofs:\n  regime    limit\n  overhead  µs\n  memory    bytes\nAfter.\n");
}

}  // namespace
}  // namespace labrun
