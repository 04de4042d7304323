#include "serve/tracer.h"

#include <map>
#include <tuple>

#include "execute/check_runner.h"
#include "judge/judge.h"
#include "report/page_json.h"
#include "report/ring_picture.h"
#include "workspace/chosen_card.h"

namespace labrun::serve {
namespace {

// The same inputs for every line, so that the pictures of one file belong to one run.
constexpr std::uint64_t seed = 1;

// The simulator counts a warp's loads on a line as one series. In `a[k] * b[k]` each buffer has
// its own, so that one turn of the loop shows both.
void count_turns_by_buffer(std::vector<WarpStep>& steps) {
  std::map<std::tuple<std::array<std::uint32_t, 5>, AccessKind, std::string>, std::uint32_t> turns;
  for (WarpStep& step : steps) {
    if (step.access) {
      const std::array warp{step.launch, step.block.x, step.block.y, step.block.z, step.warp};
      step.turn = turns[{warp, step.access->kind, step.access->buffer}]++;
    }
  }
}

Json step_json(const WarpStep& step) {
  return {{"launch", step.launch},
          {"block", {step.block.x, step.block.y, step.block.z}},
          {"warp", step.warp},
          {"turn", step.turn},
          {"active_lanes", step.active_lanes},
          {"taken_lanes", step.taken_lanes ? Json(*step.taken_lanes) : Json()},
          {"access", step.access ? access_json(*step.access) : Json()}};
}

}  // namespace

std::string trace_as_json(WorkerPool& pool, const Workspace& workspace, const Exercise& exercise,
                          int line) {
  const CheckRequest request{.source = read_source(workspace.file_of(exercise)),
                             .problem = load_problem(exercise),
                             .seed = seed,
                             .goal = Goal::profile,
                             .card = card_of(workspace),
                             .traced_line = line};
  const ProfileResult result = judge_profile(exercise, request.problem, run_check(pool, request));
  const bool stopped_short = !result.profile && result.error.empty();
  Profile profile = result.profile.value_or(Profile());
  count_turns_by_buffer(profile.trace);
  const Json body{
      {"case", result.test_case},
      {"error", stopped_short ? "No warp runs until the file compiles." : or_null(result.error)},
      {"lines", line_costs_json(result.profile)},
      {"steps", array_of(profile.trace, step_json)},
      {"ring", ring_json(profile.ring)},
      {"cut_short", profile.trace_cut}};
  // With no indentation, which would be most of it.
  return compact_text(body);
}

}  // namespace labrun::serve
