// Any Result survives the trip through JSON, and the shown form keeps its secrets.
#include "model/result_json.h"

#include <fmt/core.h>

#include <array>
#include <limits>
#include <random>

#include "framework/catch.h"

using namespace labrun;

namespace {

// Fills every member by a structured binding, which stops compiling when a type gains one.
class Filler {
 public:
  explicit Filler(unsigned seed) : random_(seed) {}

  void fill(auto&... values) { (one(values), ...); }

  // Every value made so far, so that two Results can be compared without the codec.
  std::string seen;
  bool only_looks = false;

 private:
  std::uint64_t below(std::uint64_t count) { return random_() % count; }

  template <class Type>
  void leaf(Type& value, const Type& made, const auto& text_of) {
    value = only_looks ? value : made;
    seen += text_of(value) + "|";
  }
  template <class Enum>
  void choice(Enum& value, Enum last) {
    leaf(value, static_cast<Enum>(below(static_cast<unsigned>(last) + 1)),
         [](Enum each) { return std::string(name_of(each)); });
  }
  template <std::integral Number>
  void one(Number& value) {
    const std::uint64_t made = sizeof(Number) == 8 ? random_() : below(3) * below(1000);
    leaf(value, static_cast<Number>(made), [](Number each) { return std::to_string(each); });
  }
  void one(double& value) {
    const std::array kinds{0.0, -1e-300, std::numeric_limits<double>::infinity(),
                           std::numeric_limits<double>::quiet_NaN(),
                           static_cast<double>(random_()) / 3e17};
    leaf(value, kinds.at(below(kinds.size())),
         [](double each) { return fmt::format("{:a}", each); });
  }
  void one(std::string& value) {
    const std::array<std::string, 5> kinds{"", "null", "\"a\"\\\n\t", "größe 🙂", {"a\0b", 3}};
    leaf(value, kinds.at(below(kinds.size())), std::identity());
  }
  template <class Type>
  void one(std::optional<Type>& value) {
    if (!only_looks && below(3) > 0) {
      value.emplace();
    }
    value ? one(*value) : void(seen += "none|");
  }
  template <class Type>
  void one(std::vector<Type>& values) {
    values.resize(only_looks ? values.size() : below(3));
    for (Type& value : values) {
      one(value);
    }
    seen += "end|";
  }
  template <class Type>
  void one(std::map<std::string, Type>& values) {
    if (!only_looks && below(2) > 0) {
      values = {{"", {}}, {"n", {}}};
    }
    for (auto& [key, value] : values) {
      seen += key;
      one(value);
    }
  }
  void one(FindingKind& value) { choice(value, last_finding_kind); }
  void one(Verdict& value) { choice(value, Verdict::error); }
  void one(RungState& value) { choice(value, RungState::unverified); }
  void one(Backend& value) { choice(value, Backend::sim); }
  void one(Regime& value) { choice(value, Regime::overhead); }

#define MEMBERS(Type, ...)       \
  void one(Type& whole) {        \
    auto& [__VA_ARGS__] = whole; \
    fill(__VA_ARGS__);           \
  }
  MEMBERS(SourceLine, line, column, file)
  MEMBERS(FindingThread, thread, block)
  MEMBERS(FindingElement, buffer, index, got, expected)
  MEMBERS(FindingGrid, title, marks, values, names, legend)
  MEMBERS(FindingStep, where, thread, text)
  MEMBERS(Finding, kind, message, where, other, test_case, threads, elements, grids, missing_inputs,
          extra_inputs, steps)
  MEMBERS(Evidence, measure, value, at_least, at_most, holds, line, remedy)
  MEMBERS(PassMark, percent, provisional)
  MEMBERS(RungResult, name, state, points, mark, evidence, reason)
  MEMBERS(Timing, baseline, ms, baseline_ms, spread, samples, launches)
  MEMBERS(Figures, test_case, bytes, footprint_bytes, relative_error)
  MEMBERS(Count, written, truth, right, remark)
  MEMBERS(WorksheetRow, sizes, label, flops, bytes, predicted)
  MEMBERS(Result, exercise, file, sources, backend, device, no_gpu, judged_by, seed, verdict, error,
          cases_passed, simulated, points, pending_points, max_points, rungs, speed, timed_case,
          figures, prediction, worksheet, summary, summary_line, findings, printed, notes, pictures,
          next_step)

  std::mt19937_64 random_;
};

}  // namespace

TEST_CASE("any Result comes back whole") {
  for (unsigned seed = 0; seed < 500; ++seed) {
    CAPTURE(seed);
    Filler maker(seed);
    Result result;
    maker.fill(result);
    const Json stored = Json::parse(compact_text(json_of(result, Detail::whole)));
    Result back = value_in<Result>(stored).value_or(Result());
    Filler looker(seed);
    looker.only_looks = true;
    looker.fill(back);
    REQUIRE(looker.seen == maker.seen);
  }
}

TEST_CASE("the shown form has neither the sources nor a worksheet's true counts") {
  const Result result{.sources = {{"", "secret text"}}, .worksheet = {{.flops = {.truth = 98765}}}};
  const std::string shown = compact_text(json_of(result));
  CHECK_THAT(shown, !test::says("secret") && !test::says("98765"));
}

TEST_CASE("JSON that is no Result is refused") {
  const Json whole = json_of(Result(), Detail::whole);
  CHECK(value_in<Result>(whole));
  for (const Json& damage : {Json{{"verdict", "won"}}, Json{{"points", "many"}}, Json{{"rungs", 3}},
                             Json{{"backend", "tpu"}}, Json{{"prediction", "high"}}}) {
    Json damaged = whole;
    damaged.update(damage);
    CHECK_FALSE(value_in<Result>(damaged));
  }
  CHECK_FALSE(value_in<Result>(Json::array()));
}
