// The examiner from source to Observation, with no GPU.
#include "doubling.h"
#include "framework/catch.h"
#include "model/cards.h"
#include "support/picture.h"

namespace labrun::test {
namespace {

Observation profile(CheckRequest request) {
  request.goal = Goal::profile;
  return run_check(request);
}

TEST_CASE("a right file passes every small case and is counted on the round one") {
  const Observation observation =
      run_check(doubling_with(R"(out[i] = 2 * in[i]; if (i == 0) printf("n=%d\n", n))"));
  require_correct(observation);
  CHECK(observation.cases_passed == 3);
  CHECK(observation.printed == "n=1\n");
  CHECK(observation.profile_sizes == case_of(32, 32).sizes);
  CHECK(observation.profile.value_or(Profile()).totals.global_load_sectors == 32 * 32 * 4 / 32);
  CHECK_FALSE(observation.timing);
}

TEST_CASE("a wrong value names the case, the elements, both values and the count") {
  const Observation observation = run_check(doubling_with("out[i] = i > 200 ? 9 : 2 * in[i]"));
  const Finding error = only_error(observation);
  CHECK(error.kind == FindingKind::wrong_value);
  CHECK(error.test_case == "rows=2, cols=101");
  CHECK(error.where.line == body_line);
  CHECK_THAT(error.message, says("With rows=3, cols=101, 102 of the 303 elements are wrong"));
  CHECK_THAT(error.message, says("out[1][100] is 9 but should be "));
  CHECK(observation.cases_passed == 1);
}

TEST_CASE("an element that nothing wrote is told apart from a wrong one") {
  const Finding error = only_error(run_check(doubling_with("if (i < 256) out[i] = 2 * in[i]")));
  CHECK(error.kind == FindingKind::unwritten_output);
  CHECK_THAT(error.message, says("47 of the 303 elements of out were never written"));
  CHECK_THAT(error.message, says("out[2][54]"));
}

TEST_CASE("a cause that the simulator found is not buried under wrong values") {
  const Finding error = only_error(run_check(doubling_with("out[i] = 2 * in[i + 1]")));
  CHECK(error.kind == FindingKind::out_of_bounds);
  CHECK(error.where.line == body_line);
}

TEST_CASE("a seed repeats the inputs, also for one case on its own") {
  CheckRequest request = doubling_with("out[i] = i == 302 ? 9 : 2 * in[i]");
  const std::string message = only_error(run_check(request)).message;
  request.only_case = case_of(3, 101);
  CHECK(only_error(run_check(request)).message == message);
  ++request.seed;
  CHECK(only_error(run_check(request)).message != message);
}

TEST_CASE("a mistake that both builds report is shown once") {
  const Finding error = only_error(run_check(doubling_with("out[i] = missing")));
  CHECK(error.kind == FindingKind::compile_error);
  CHECK(error.where.line == body_line);
}

TEST_CASE("labrun's own limits are not the student's fault") {
  CheckRequest request = doubling_with("out[i] = 2 * in[i]");
  SECTION("an instruction that the simulator lacks") {
    request = doubling_with(R"(out[i] = 2 * in[i]; asm volatile("pmevent 1;"))");
    CHECK_THAT(run_check(request).not_judged, says("pmevent"));
  }
  SECTION("a case too large to simulate") {
    request.only_case = case_of(8192, 8192);
    CHECK_THAT(run_check(request).not_judged, says("needs 512 MiB"));
    CHECK_THAT(profile(request).not_judged, says("Try smaller sizes"));
  }
  SECTION("a broken reference") {
    request.problem.reference = fixture("with_body.cu").path;
    CHECK_THAT(run_check(request).not_judged, says("with_body.cu:14"));
  }
  CHECK(run_check(request).findings.empty());
}

TEST_CASE("a profile is counted although the output is wrong") {
  const Observation observation = profile(doubling_with("out[i] = 0"));
  require_correct(observation);
  CHECK(observation.profile.value_or(Profile()).totals.global_store_requests == 32);
}

TEST_CASE("the reference's prepare shapes the inputs") {
  CheckRequest request = doubling(fixture("doubling.cu"));
  request.problem.reference = fixture("doubling_of_sevens.cu").path;
  require_correct(run_check(request));
}

TEST_CASE("arguments can lie in host memory") {
  CheckRequest request = doubling(fixture("from_the_host.cu"));
  request.problem.reference = request.source.path;
  request.problem.arguments[0].memory = MemoryKind::pageable;
  request.problem.arguments[1].memory = MemoryKind::pinned;
  require_correct(run_check(request));
}

TEST_CASE("a photo gives a case its sizes and pixels, and its pictures are kept") {
  const ScratchFolder folder;
  write_png(folder.path() / "photo.png", {3, 2, 1, {0, 10, 20, 30, 40, 200}});
  CheckRequest request = doubling(fixture("doubling.cu"));
  request.problem.arguments[0].image = true;
  request.problem.arguments[1].image = true;
  request.problem.cases.push_back(
      {.sizes = case_of(2, 3).sizes, .photo = folder.path() / "photo.png"});

  const Observation observation = run_check(request);
  require_correct(observation);
  REQUIRE(observation.pictures.size() == 3);
  CHECK(observation.pictures[1].stage == "got");
  CHECK(observation.pictures[1].picture.width == 3);
  CHECK(observation.pictures[1].picture.pixels ==
        std::vector<std::uint8_t>{0, 20, 40, 60, 80, 255});

  request.problem.cases.back().photo = folder.write("photo.png", "JFIF");
  CHECK_THAT(run_check(request).not_judged, says("photo.png as a PNG"));
}

TEST_CASE("an animation shows what repeated calls of solve make, right or wrong") {
  const auto animation_of = [](const std::string& body) {
    CheckRequest request = doubling_with(body);
    request.problem.reference = fixture("doubling_drawn.cu").path;
    request.problem.animation = {std::vector(3, case_of(1, 1).sizes), 1, 1};
    request.animates = true;
    std::map<std::string, std::vector<std::uint8_t>> pixels;
    for (const ObservedPicture& observed : run_check(request).pictures) {
      CHECK(observed.picture.frames == 3);
      pixels[observed.stage] = observed.picture.pixels;
    }
    return pixels;
  };
  const std::vector<std::uint8_t> doubled{2, 1, 0, 4, 2, 0, 8, 3, 0};
  CHECK(animation_of("out[i] = 2 * in[i]").at("got") == doubled);

  const auto tripled = animation_of("out[i] = 3 * in[i]");
  CHECK(tripled.at("got") == std::vector<std::uint8_t>{3, 1, 0, 9, 2, 0, 27, 3, 0});
  CHECK(tripled.at("expected") == doubled);

  // The cases' inputs stay below 1, so only the animation meets this fault.
  CHECK(animation_of("out[in[i] > 3 ? n : i] = 2 * in[i]").at("got") ==
        std::vector<std::uint8_t>{2, 1, 0, 4, 2, 0, 4, 2, 0});
  CHECK(animation_of("out[i + 1] = 0").empty());
}

TEST_CASE("with no usable GPU, auto says why it took the simulator and gpu refuses") {
  const char* visible = std::getenv("CUDA_VISIBLE_DEVICES");
  const std::optional<std::string> before =
      visible != nullptr ? std::optional<std::string>(visible) : std::nullopt;
  setenv("CUDA_VISIBLE_DEVICES", "", 1);
  const Observation fallen_back = run_on(std::nullopt, doubling(fixture("doubling.cu")));
  const Observation refused = run_on(Backend::gpu, doubling(fixture("doubling.cu")));
  if (before) {
    setenv("CUDA_VISIBLE_DEVICES", before->c_str(), 1);
  } else {
    unsetenv("CUDA_VISIBLE_DEVICES");
  }
  require_correct(fallen_back);
  CHECK(fallen_back.backend == Backend::sim);
  CHECK_THAT(fallen_back.no_gpu, says("NVIDIA driver"));
  CHECK_THAT(refused.not_judged, says("no usable GPU"));
}

}  // namespace
}  // namespace labrun::test
