// Formulas, course.yaml and graders: what they mean, and what is said about a mistake.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>

#include "course/course.h"
#include "course/measure.h"
#include "course/sizes.h"
#include "course/yaml_value.h"
#include "framework/catch.h"
#include "framework/tiny_course.h"
#include "support/wording.h"

using namespace labrun;
using test::says;

namespace {

Problem problem_of(const test::TinyCourse& course) {
  return load_problem(load_course(course.root).exercise("lab1/copy"));
}

struct Mistake {
  std::string before;
  std::string after;
  std::string message;
};

void check_mistakes(const std::string& file, const std::vector<Mistake>& mistakes) {
  for (const Mistake& mistake : mistakes) {
    const test::TinyCourse course;
    course.edit(file, mistake.before, mistake.after);
    CHECK_THROWS_WITH(problem_of(course), says(file + mistake.message));
  }
}

}  // namespace

TEST_CASE("a formula follows the usual precedence") {
  const Sizes sizes{{"n", 16}, {"K", 3}};
  CHECK(Formula("2 + 3 * n - K")(sizes) == 47);
  CHECK(Formula("n / 4 / 2")(sizes) == 2);
  CHECK(Formula("-2^2 + 2^3^2 + 2^-1")(sizes) == 508.5);
  CHECK(Formula("max(sqrt(n), ceil(K / 2)) + log2(n) + min(floor(1.5), 2e1)")(sizes) == 9);
  CHECK(Formula()(sizes) == 0);
  CHECK_THROWS_WITH(Formula("2 *"), says("at its end"));
  CHECK_THROWS_WITH(Formula("2 n"), says("needs an operator before 'n'"));
  CHECK_THROWS_WITH(Formula(std::string(100000, '(')), says("nest at most"));
}

TEST_CASE("elements round to nearest, and integers saturate") {
  const auto through = [](ElementType type, double value) {
    std::array<std::byte, 8> element{};
    store_element(type, value, element.data());
    return load_element(type, element.data());
  };
  CHECK(through(ElementType::float16, 2049) == 2048);
  CHECK(through(ElementType::bfloat16, 259) == 260);
  CHECK(through(ElementType::uint8, 300) == 255);
  CHECK(through(ElementType::int32, -2.6) == -3);
  CHECK(std::isnan(through(ElementType::float32, NAN)));
  CHECK(element_type_named("unsigned char") == ElementType::uint8);
}

TEST_CASE("a file that comes from the cache keeps its values and places, and follows an edit") {
  const test::ScratchFolder folder;
  setenv("XDG_CACHE_HOME", folder.path().c_str(), 1);
  for (const char* name : {"first.yaml", "copy.yaml"}) {
    const auto file = folder.write(name, "id: a\nlist:\n  - {points: 2}\n  - b\nnothing:\n");
    const YamlValue value = YamlValue::load_through_cache(file);
    const YamlValue& points = value.at("list").items().at(0).at("points");
    CHECK(points.whole_number() == 2);
    CHECK(points.place() == file.string() + ":3: points");
    CHECK(value.at("list").items().at(1).text() == "b");
    CHECK(value.at("nothing").is_empty());
  }
  CHECK(!std::filesystem::is_empty(folder.path() / "labrun"));
  CHECK(YamlValue::load_through_cache(folder.write("first.yaml", "id: b")).at("id").text() == "b");
  unsetenv("XDG_CACHE_HOME");
}

TEST_CASE("a course loads into types, however its files were saved") {
  const test::TinyCourse course;
  if (GENERATE(false, true)) {
    std::string saved = "\xEF\xBB\xBF";
    for (const char character : read_file(course.root / "course.yaml")) {
      saved += character == '\n' ? "\r\n" : std::string(1, character);
    }
    write_file(course.root / "course.yaml", saved);
  }
  const Course loaded = load_course(course.root);
  const Exercise& copy = loaded.exercise("lab1/copy");
  CHECK(copy.title == "Copy a vector");
  CHECK(copy.max_points() == 7);
  CHECK(copy.rungs.at(1).evidence.at(0).measure == "global_store_sector_ratio");
  const Problem problem = load_problem(copy);
  CHECK(signature_of(problem) == "void solve(const float* in, float* out, int n)");
  CHECK(describe(problem, problem.timed.value_or(Case{}).sizes) == "n=67108864");
  CHECK(problem.baseline == Baseline::memcpy);
}

TEST_CASE("a mistake in course.yaml has its file, line and key") {
  check_mistakes(
      "course.yaml",
      {{"points: 2", "pionts: 2", ":15: pionts: unknown key. Did you mean 'points'?"},
       {"points: 2", "points: two", ":15: points: expected a whole number"},
       {"points: 2", "name: again", ":15: name: this key is given twice; see line 14."},
       {"name: fast", "name: correct", ":18: name: 'correct' is used twice."},
       {"grader: copy", "grader: cpoy", ":11: grader: there is no file"},
       {"id: copy", "id: paste", ":9: id: there is no file"},
       {"id: copy", "id: ../copy", ":9: id: '../copy' may hold only"},
       {"sector_ratio", "sectr_ratio", ":17: global_store_sectr_ratio: unknown measure. Did"},
       {"1.1", "m / 2", ":17: global_store_sector_ratio: the formula 'm / 2' uses 'm'"},
       {"global_store_sector_ratio", "load_bytes_per_flop",
        ":17: load_bytes_per_flop: this measure needs 'flops'"},
       {"speed_only: true", "", ":20: speed: a rung with a speed mark needs 'evidence'"},
       {"default: 30, ", "", ":20: speed: the key 'default' is missing."},
       {"exercise: copy", "exercise: cop", ":7: exercise: expected copy, not 'cop'."},
       {"format: 1", "format: 2", ":1: format: this labrun reads format 1 only."},
       {"title: Copying", "title: a: b", ":5: this is not valid YAML"},
       {"title: A tiny course", "title: &loop [*loop]", ":2: title: a file may hold"}});
}

TEST_CASE("a mistake in a grader has its file, line and key") {
  check_mistakes(
      "graders/copy.yaml",
      {{"8 * n", "8 * m", ":11: bytes: the formula '8 * m' uses 'm', which is no size"},
       {"8 * n", "8 *", ":11: bytes: the formula '8 *' needs"},
       {"{n: 300}", "{n: 2.5}", ":7: n: n cannot be 2.5, because its type is int."},
       {"{n: 300}", "{}", ":7: cases: the key 'n' is missing."},
       {"role: output", "role: ouptut", ":3: role: expected input, output"},
       {"round:", "animation: {frames: 0, height: 1, width: 1, case: {n: 1}}\nround:",
        ":8: frames: expected a number from 1 to 120."},
       {"round:", "animation: {frames: 2, height: 1, width: 1, case: {n: frame}}\nround:",
        ":8: case: the frames share their buffers, so the shape of 'in'"},
       {"bytes: 8 * n", "", ":10: baseline: a copy is compared byte for byte"}});
}

TEST_CASE("--size needs every size, and each must fit") {
  const Problem problem = problem_of(test::TinyCourse());
  CHECK(parse_case(problem, "n = 2^10").sizes == Sizes{{"n", 1024}});
  CHECK_THROWS_WITH(parse_case(problem, "m=1"),
                    "--size: there is no size 'm'. Write it like --size n=2048");
  for (const char* text : {"", "n", "n=", "n=0", "n=-4", "n=1.5", "n=3e9", "n=1,n=2", "n=1/0"}) {
    CHECK_THROWS_WITH(parse_case(problem, text), says("Write it like"));
  }
}

TEST_CASE("a pass mark belongs to the longest model that is whole words of the GPU's name") {
  const SpeedMarks marks{10, {{"A10", 20}, {"H100", 30}, {"H100 PCIe", 40}}};
  CHECK(marks.on("NVIDIA H100 80GB HBM3").percent == 30);
  CHECK(marks.on("NVIDIA H100 PCIe").percent == 40);
  CHECK_FALSE(marks.on("NVIDIA A10").provisional);
  CHECK(marks.on("NVIDIA A100-SXM4-40GB").provisional);
}

TEST_CASE("only a near name is suggested") {
  const std::vector<std::string> ids{"lab2/vector_add", "lab3/transpose", "lab4/gemm_naive"};
  CHECK(nearest("lab3/transpoze", ids) == "lab3/transpose");
  CHECK(nearest("lab2/transpose", ids) == "lab3/transpose");
  CHECK(nearest("VectorAdd", ids) == "lab2/vector_add");
  CHECK(nearest("histogram", ids).empty());
}

TEST_CASE("the manual names every measure that is not a plain counter") {
  const std::string manual = read_file(LABRUN_SOURCE_DIR "/docs/author/course-format.md");
  for (const Measure& measure : measures()) {
    if (std::ranges::count(counter_fields(), measure.name, &CounterField::name) == 0) {
      CHECK_THAT(manual, says("`" + measure.name + "`"));
    }
  }
}
