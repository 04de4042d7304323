// Placing kernels under roofs, choosing which to show, and drawing them. All times are made up.
#include <algorithm>
#include <cmath>
#include <random>

#include "framework/catch.h"
#include "framework/tiny_course.h"
#include "model/cards.h"
#include "report/render_roofline.h"
#include "report/text.h"
#include "workspace/history.h"
#include "workspace/notebook.h"
#include "workspace/rooflines.h"

using namespace labrun;
using test::says;

namespace {

const Roofs round_roofs{
    .device = "Card", .bandwidth = 1e12, .fp32 = 1e13, .tensor = 1e14, .launch_ms = 0.002};

Placement placed(const Workload& work, double ms) {
  return place({.work = work, .ms = ms}, round_roofs).value();
}

struct Recorded : test::TinyCourse {
  Workspace workspace{root / "labs"};

  Recorded() {
    std::filesystem::copy(LABRUN_SOURCE_DIR "/tests/report/fixtures/recordings-1.json",
                          root / "recordings.json");
  }
  std::string digest = "now";
  CurrentDigest digests = [this](const Exercise&) { return digest; };

  Roofline known() const { return known_roofline(load_course(root), workspace, {}, digests); }
};

}  // namespace

TEST_CASE("the right roof is the slowest, of the kernel's own arithmetic") {
  CHECK(placed({1e9, 1e9}, 2).regime == Regime::memory);
  CHECK(placed({1e9, 1e9}, 2).percent == Approx(50));
  CHECK(placed({5e10, 1e9}, 10).regime == Regime::compute);
  CHECK(placed({5e10, 1e9}, 10).percent == Approx(50));
  CHECK(placed({5e10, 1e9, 1, Arithmetic::tensor}, 10).regime == Regime::memory);
  CHECK(placed({1e9, 1e9, 1000}, 4).regime == Regime::overhead);
  CHECK(placed({1e9, 1e9, 1000}, 4).percent == Approx(50));
  CHECK_FALSE(place({.work = {1, 1, 1, Arithmetic::tensor}, .ms = 1}, {.bandwidth = 1, .fp32 = 1}));
  CHECK(h100_data_sheet().ridge(Arithmetic::tensor) == Approx(295).margin(0.5));
}

TEST_CASE_METHOD(Recorded, "recordings stand under the data sheet, and are called recordings") {
  const Roofline roofline = known();
  REQUIRE(roofline.kernels.size() == 1);
  const std::string text = render_roofline(roofline, {});
  CHECK_THAT(text, says("roofs from its data sheet\nThis is not your card."));
  CHECK_THAT(text, says("2 µs           recorded\n"));
  CHECK_THAT(
      text,
      says("lab1/copy · recording of the solution · n=1000000\n"
           "    2 ms, not drawn, since it has no FLOPs: memory-bound, at 50% of the memory roof"));
  CHECK_THAT(roofline_json(roofline), says("\"provenance\": \"recorded\""));

  const Course course = load_course(root);
  const Selection named{{&course.exercise("lab1/copy")}};
  CHECK(
      select_kernels(recorded_roofline(course), course, workspace, named, digests).kernels.size() ==
      2);

  edit("recordings.json", "H100 80GB HBM3", "T4");
  CHECK(known().roofs.bandwidth == 3e12);
  edit("recordings.json", "\"ms\": 2", "\"ms\": 0");
  CHECK_THROWS_WITH(known(), says("`labrun record` on a GPU writes a new one"));
}

TEST_CASE_METHOD(Recorded,
                 "remembered roofs carry the best time of the file as it is, on the same card") {
  write_roofline(remembered_file(workspace), {round_roofs});
  for (const auto& [device, ms] :
       {std::pair{"Card", 4.0}, {"Card", 3.0}, {"Card", 5.0}, {"Another", 1.0}}) {
    append_attempt(workspace.history_file(), {.exercise = "lab1/copy",
                                              .digest = "now",
                                              .device = device,
                                              .verdict = Verdict::passed,
                                              .speed = Timing{"memcpy", ms, 1, 0, 15, 7}});
  }
  const Roofline roofline = known();
  CHECK(roofline.no_gpu.empty());
  REQUIRE(roofline.kernels.size() == 1);
  CHECK(roofline.kernels[0].ms == 3);
  CHECK(roofline.kernels[0].work.launches == 7);
  CHECK_THAT(render_roofline(roofline, {}), says("lab1/copy · yours · n=67108864"));

  digest = "edited";
  CHECK(known().kernels.empty());
  CHECK_THAT(known().notes.at(0), says("has not been timed, so it is left out"));
}

TEST_CASE_METHOD(Recorded, "a given kernel waits for its prediction") {
  edit("course.yaml", "grader: copy", "grader: copy\n        worksheet: {cases: [{n: 1000000}]}");
  edit("recordings.json", "solution", "given");
  CHECK(known().kernels.empty());
  CHECK_THAT(known().notes.at(0), says("labrun worksheet lab1/copy"));
  NotebookWriter(workspace.notebook_file("lab1"))
      .write(EntryKind::regime,
             worksheet_subject(load_course(root).exercise("lab1/copy"), "n=1000000"), "compute");
  CHECK_THAT(render_roofline(known(), {}), says("You predicted compute, but that is not right."));
}

TEST_CASE("any kernel is drawn, within the terminal's width") {
  std::mt19937 random(7);
  const auto any = [&] { return std::pow(10, std::uniform_real_distribution(-3., 15.)(random)); };
  for (std::size_t width = 60; width < 160; ++width) {
    const Roofline roofline{round_roofs, {{.work = {any(), any()}, .ms = any()}}};
    const std::string text = render_roofline(roofline, {.width = width});
    const std::size_t top = text.find("┤");
    const std::string plot = text.substr(top, text.find("└") - top);
    INFO(text);
    CHECK(std::ranges::count(plot, 'a') == 1);
    for (std::size_t start = 0; start < text.size(); start = text.find('\n', start) + 1) {
      REQUIRE(width_of(text.substr(start, text.find('\n', start) - start)) <= width);
    }
  }
}

TEST_CASE("the tour says whose card it is") {
  CHECK_THAT(render_tour({.no_gpu = "no driver"}, {}), says("This is not your card"));
  CHECK_THAT(render_tour({course_card()}, {}),
             !says("not your card") && says("50 MiB") && says("3.35 TB/s"));
}
