#include "report/page_json.h"

#include "course/measure.h"
#include "model/warp_access.h"
#include "report/json.h"
#include "report/render_roofline.h"
#include "workspace/projects.h"

namespace labrun {
namespace {

// What the simulator counted for the rungs, in the order in which they ask for it.
Json evidence_json(const ExerciseScore& score) {
  Json counts = Json::object();
  for (const Rung& rung : score.exercise->rungs) {
    for (const EvidenceRule& rule : rung.evidence) {
      if (const auto value = score.evidence.find(rule.measure); value != score.evidence.end()) {
        counts[rule.measure] = measure_named(rule.measure).explain(value->second);
      }
    }
  }
  return counts;
}

void complete_step(Json& step, const ExerciseScore& score, const LadderWork& work,
                   const Recordings& recordings) {
  const TimedKernel* const recorded = recordings.of(*score.exercise, score.exercise->rungs.back());
  step["recorded"] = recorded == nullptr ? Json() : or_null(recorded->percent_of_baseline);
  step["recorded_flops_per_second"] =
      recorded == nullptr ? Json() : Json(recorded->flops_per_second());
  step["arithmetic"] = work.arithmetic;
  step["flops"] = work.flops;
  step["counted"] = evidence_json(score);
}

// Adds what the pages need to a lab as `labrun score --json` has it.
void complete_lab(Json& lab, const LabScore& score, const Overview& overview) {
  lab["track"] = score.lab->track;
  lab["holds_projects"] = score.lab->holds_projects();
  for (std::size_t index = 0; index < score.exercises.size(); ++index) {
    const ExerciseScore& exercise = score.exercises[index];
    lab["exercises"][index].update({{"title", exercise.exercise->title},
                                    {"prediction", or_null(exercise.prediction)},
                                    {"recorded", or_null(exercise.recorded)}});
  }
  lab["ladder_baseline"] = score.ladder_baseline;
  for (std::size_t index = 0; index < score.ladder_work.size(); ++index) {
    complete_step(lab["ladder"][index], score.of(score.lab->ladder[index]),
                  score.ladder_work[index], overview.recordings);
  }
}

Json line_json(const LineProfile& line) {
  const auto request_json = [&line](const WarpAccess& worst) -> Json {
    const AccessCost cost = cost_of(line.counters, worst.kind);
    return {{"requests", cost.requests},
            {"cost", cost.actual},
            {"ideal_cost", cost.ideal},
            {"worst", access_json(worst)}};
  };
  return {{"line", line.line},
          {"requests", array_of(line.worst, request_json)},
          {"divergent_branches", line.counters.divergent_branches}};
}

}  // namespace

Json overview_json(const Overview& overview) {
  Json body = parse_json(score_json(overview.board));
  for (std::size_t index = 0; index < overview.board.labs.size(); ++index) {
    complete_lab(body["labs"][index], overview.board.labs[index], overview);
  }
  body["title"] = overview.title;
  body["recorded_on"] = overview.recordings.device();
  body["ways_to_measure"] = ways_to_measure;
  body["roofline"] = parse_json(roofline_json(overview.roofline));
  return body;
}

// Adds what the page needs to a step as `labrun worklog --json` has it.
Json story_json(const ProjectWriteUp& story) {
  Json step = parse_json(worklog_json({{.steps = {story.step}}})).at("steps").at(0);
  step.update({{"title", story.step.exercise->title},
               {"stale", story.stale},
               {"signature", story.signature},
               {"notes", story.notes},
               {"mistakes", story.mistakes}});
  for (const ProjectCount& count : project_counts) {
    step["count_names"][std::string(count.measure)] = count.noun;
  }
  return step;
}

Json line_costs_json(const std::optional<Profile>& profile) {
  Json lines = Json::array();
  if (profile) {
    for (const LineProfile& line : profile->lines) {
      if (!line.worst.empty() || line.counters.divergent_branches > 0) {
        lines.push_back(line_json(line));
      }
    }
  }
  return lines;
}

Json access_json(const WarpAccess& access) {
  Json offsets(access.offsets.size(), nullptr);
  for (const std::uint32_t lane : lanes_of(access)) {
    offsets[lane] = access.offsets[lane];
  }
  return {{"space", is_global(access.kind) ? "global" : "shared"},
          {"load", is_load(access.kind)},
          {"buffer", access.buffer},
          {"block", {access.block.x, access.block.y, access.block.z}},
          {"warp", access.warp},
          {"bytes_per_lane", access.bytes_per_lane},
          {"offsets", offsets},
          {"cost", access.cost},
          {"ideal_cost", access.ideal_cost}};
}

}  // namespace labrun
