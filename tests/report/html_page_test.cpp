// Putting a page together as one file.
#include "report/html_page.h"

#include <array>

#include "framework/catch.h"

using namespace labrun;
using test::says;

TEST_CASE("a data URL holds its bytes in base64") {
  CHECK(data_url("a/b", "") == "data:a/b;base64,");
  CHECK(data_url("a/b", "w") == "data:a/b;base64,dw==");
  CHECK(data_url("a/b", "wa") == "data:a/b;base64,d2E=");
  CHECK(data_url("a/b", "warp\xff\xfe") == "data:a/b;base64,d2FycP/+");
}

TEST_CASE("no text in a page's data can end its script element") {
  const std::array<EmbeddedFile, 2> files{{{"a.css", "p {}"}, {"notes.txt", "left out"}}};
  const std::string page =
      assemble_page("<!-- styles, modules and data -->", {{"own", files}}, R"(["</script><!--"])");
  CHECK_THAT(page, says("<style>\np {}</style>"));
  CHECK_THAT(page, says(R"(id="data">["\u003c/script>\u003c!--"]</script>)"));
  CHECK_THAT(page, !says("left out"));
}
