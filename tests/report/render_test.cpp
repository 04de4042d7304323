// What the printers make of Results, down to the exact text.
#include "report/render.h"

#include <random>

#include "framework/catch.h"
#include "model/cards.h"
#include "report/json.h"
#include "report/text.h"
#include "report/warp_picture.h"

using namespace labrun;
using test::says;

namespace {

Result failing(const std::string& source, const Finding& finding) {
  return {.file = "k.cu",
          .sources = {{"", source}, {"tile.h", "int tile;\n"}},
          .device = course_card().name,
          .seed = 7,
          .verdict = Verdict::failed,
          .max_points = 5,
          .findings = {finding}};
}

}  // namespace

TEST_CASE("a compile error has the student's line and a caret, however the file was saved") {
  const std::string source = GENERATE("\n\tf(\"é\", x);\n", "\xEF\xBB\xBF\r\n\tf(\"é\", x);\r\n");
  CHECK(render_check(failing(source, {.message = "x is undefined.", .where = {2, 9}}), {}) ==
        "k.cu · simulator · seed 7\n\n"
        "  ✗ does not compile yet\n\n"
        "  compile error\n"
        "   2 │ f(\"é\", x);\n"
        "     │        ^\n"
        "     │ x is undefined.\n\n"
        "  0 of 5 points.\n");
}

TEST_CASE("the caret stays in view on a long line") {
  const Result result = failing(std::string(500, 'a') + "@b", {.where = {1, 501}});
  CHECK_THAT(render_check(result, {.width = 27}),
             says("   1 │ aaaaaaaaaa@b\n     │           ^\n"));
}

TEST_CASE("a race shows its case and both lines") {
  const Result result =
      failing("a = 1;\n", {FindingKind::race, "They race.", {1}, {1, 0, "tile.h"}, "n=33"});
  CHECK_THAT(render_check(result, {}), says("  race with n=33\n"
                                            "   1 │ a = 1;\n"
                                            "     │ in tile.h:\n"
                                            "   1 │ int tile;\n"
                                            "     │ They race.\n"));
}

TEST_CASE("a rung asks for more speed only from a file that is too slow") {
  const auto shown = [](double pass_mark, bool counts_hold) {
    return render_check({.backend = Backend::gpu,
                         .verdict = Verdict::partial,
                         .rungs = {{.name = "fast",
                                    .state = RungState::failed,
                                    .mark = PassMark{pass_mark, false},
                                    .evidence = {{.holds = counts_hold}}}},
                         .speed = Timing{"memcpy", 2, 1}},
                        {});
  };
  CHECK_THAT(shown(80, false), says("it must also reach 80% of a copy's speed"));
  CHECK_THAT(shown(80, true), says("it must reach 80%"));
  CHECK_THAT(shown(45, false), says("it reaches the pass mark, 45%") && !says("must"));
}

TEST_CASE("a speed is shown with its marks, and a default mark as provisional") {
  const Result result{.backend = Backend::gpu,
                      .verdict = Verdict::passed,
                      .rungs = {{"fast", RungState::passed, 4, PassMark{45, true}}},
                      .speed = Timing{"cublas", 2, 1}};
  const std::string text = render_check(result, {});
  CHECK_THAT(text, says("✓ fast   it reaches the pass mark, 45% of cuBLAS's speed (provisional"));
  CHECK_THAT(text, says("██████████░░░░░░░░░░  50% of cuBLAS"));
  CHECK(text.find('\x1b') == std::string::npos);
  CHECK_THAT(render_check(result, {.colour = true}), says("\x1b[32m✓\x1b[0m"));
}

TEST_CASE("escapes and invalid UTF-8 stay text") {
  CHECK(printable("é\x1b[2J\xc2\x9b\xff\xc0\x80\xe2\x82") ==
        R"(é\x1b[2J\xc2\x9b\xff\xc0\x80\xe2\x82)");
  Result result = failing("\x1b[1m\n", {.message = "\x1b]0;", .where = {1}});
  result.file = result.printed = "\x1b[2J\xff";
  CHECK(render_check(result, {}).find_first_of("\x1b\xff") == std::string::npos);
  CHECK_THAT(check_json({result}), says(R"("printed": "\u001b[2J\ufffd")"));
}

TEST_CASE("any bytes wrap to the width and lose no word") {
  std::mt19937 random(1);
  for (int round = 0; round < 200; ++round) {
    std::string bytes;
    for (int index = 0; index < 120; ++index) {
      bytes += index % 4 == 0 ? ' ' : static_cast<char>(random());
    }
    std::string text = printable(bytes);
    REQUIRE(printable(text) == text);
    const std::size_t width = 12 + random() % 20;
    std::string joined;
    for (const std::string& line : wrapped(text, width)) {
      REQUIRE(width_of(line) <= width);
      joined += line;
    }
    std::erase_if(text, [](char character) { return character == ' ' || character == '\n'; });
    std::erase(joined, ' ');
    REQUIRE(joined == text);
  }
}

TEST_CASE("a command stays on one line where it can") {
  using Lines = std::vector<std::string>;
  CHECK(wrapped("Then run `labrun check x` now", 20) == Lines{"Then run", "`labrun check x` now"});
  CHECK(wrapped("Run `labrun check x` now", 10) == Lines{"Run", "`labrun", "check x`", "now"});
}

TEST_CASE("a warp is drawn over its sectors or its banks") {
  WarpAccess access{.active_lanes = 0b111, .bytes_per_lane = 4, .offsets = {0, 8, 128}};
  const auto picture = [&] {
    Page page({});
    add_warp_picture(page, 3, access);
    return page.text();
  };
  CHECK_THAT(picture(), says("    byte         0  [ 0  ·  1  ·  ·  ·  ·  · ]\n"
                             "    byte       128  [ 2  ·  ·  ·  ·  ·  ·  · ]\n"));
  access.kind = AccessKind::shared_load;
  CHECK_THAT(picture(), says("  1  0  ·  1  ·"));
  CHECK_THAT(picture(), says("  2  2  ·  ·  ·"));
}

TEST_CASE("the ladder stands beside the lecture's figures") {
  const Course course = load_course(LABRUN_SOURCE_DIR "/tests/cli/fixtures/course");
  const Scoreboard board =
      score(course, read_history(LABRUN_SOURCE_DIR "/tests/course/fixtures/history-1.jsonl"),
            [](const Exercise&) { return "aaaa"; });
  CHECK(render_score(board, {.width = 45}) ==
        "lab1 · Copying   complete: 7 of 7 points\n"
        "  copy  ✓✓✓   7/7   fast · 75% of a copy's\n"
        "                    speed\n\n"
        "  The ladder, in % of a copy's speed\n"
        "  copy  you      ███████████████░░░ 75%\n"
        "        lecture  ██████████████████ 90%\n\n"
        "In all, 7 of 7 points.\n");
}

TEST_CASE("a profile puts the counts under their line, and draws the most wasteful one") {
  const Counters load{
      .global_load_requests = 2, .global_load_sectors = 8, .global_load_ideal_sectors = 8};
  const Counters store{
      .global_store_requests = 2, .global_store_sectors = 4, .global_store_ideal_sectors = 2};
  const Profile profile{
      .lines = {{1, load, {{.kind = AccessKind::global_load}}},
                {2, store, {{.kind = AccessKind::global_store, .buffer = "out"}}}},
      .kernels = {{.name = "copy",
                   .launches = 1,
                   .grid = {4, 2},
                   .block = {64},
                   .resources = {.registers = 16},
                   .occupancy = {32, 1, "warps"}}}};
  const std::string text =
      render_profile({.sources = {{"", "x = in[i];\nout[j] = x;\n"}}, .profile = profile}, {});
  CHECK_THAT(text,
             says("   1 │ x = in[i];\n"
                  "     │     ↳ global loads: 2 requests, 8 sectors (the minimum)\n"
                  "   2 │ out[j] = x;\n"
                  "     │     ↳ global stores: 2 requests, 4 sectors (2 times the minimum)\n"));
  CHECK_THAT(text, says("copy: 1 launch, grid 4×2, block 64\n    each thread has 16 registers"));
  CHECK_THAT(text, says("occupancy 100%: 32 blocks on each SM, limited by warps"));
  CHECK_THAT(text, says("Line 2: warp 0 of block"));
}
