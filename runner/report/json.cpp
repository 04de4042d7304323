#include "report/json.h"

#include <algorithm>
#include <array>

#include "model/result_json.h"
#include "report/json_document.h"
#include "report/ring_picture.h"
#include "support/lists.h"
#include "workspace/projects.h"

namespace labrun {
namespace {

std::string on_one_line(const Json& body) {
  return compact_text(parse_json(document(body))) + "\n";
}

Json with_counters(Json object, const Counters& counters) {
  for (const CounterField& field : counter_fields()) {
    object[std::string(field.name)] = counters.*field.member;
  }
  return object;
}

Json kernel_json(const KernelProfile& kernel) {
  return {{"name", kernel.name},
          {"line", or_null(kernel.line)},
          {"launches", kernel.launches},
          {"grid", {kernel.grid.x, kernel.grid.y, kernel.grid.z}},
          {"block", {kernel.block.x, kernel.block.y, kernel.block.z}},
          {"registers", kernel.resources.registers},
          {"spill_store_bytes", kernel.resources.spill_store_bytes},
          {"spill_load_bytes", kernel.resources.spill_load_bytes},
          {"static_shared_bytes", kernel.resources.static_shared_bytes},
          {"dynamic_shared_bytes", kernel.dynamic_shared_bytes},
          {"occupancy", kernel.occupancy.fraction},
          {"occupancy_limited_by", kernel.occupancy.limited_by}};
}

Json with_points(Json object, const Points& points) {
  object["points"] = points.earned;
  object["pending_points"] = points.pending;
  object["proven_points"] = points.proven();
  object["max_points"] = points.most;
  return object;
}

Json exercise_score_json(const ExerciseScore& score) {
  Json rungs = Json::array();
  for (std::size_t index = 0; index < score.exercise->rungs.size(); ++index) {
    rungs.push_back({{"name", score.exercise->rungs[index].name},
                     {"state", score.verdict ? Json(name_of(score.rungs[index])) : Json()}});
  }
  return with_points({{"id", score.exercise->id()},
                      {"verdict", score.verdict ? Json(name_of(*score.verdict)) : Json()},
                      {"stale", score.stale},
                      {"needs_gpu", score.needs_gpu},
                      {"rungs", rungs},
                      {"best_speed", json_of(score.best_speed)},
                      {"figures", figures_json(score.figures, score.best_speed)}},
                     score.points);
}

Json lab_score_json(const LabScore& lab) {
  const auto step_json = [&lab](const LadderStep& step) -> Json {
    const ExerciseScore& score = lab.of(step);
    return {{"exercise", score.exercise->id()},
            {"percent", score.best_speed ? Json(score.best_speed->percent()) : Json()},
            {"lecture", or_null(step.lecture)}};
  };
  Json object = with_points({{"id", lab.lab->id}, {"title", lab.lab->title}}, lab.points);
  object["complete"] = lab.is_complete();
  object["exercises"] = array_of(lab.exercises, exercise_score_json);
  object["questions"] = {{"asked", lab.credit.questions},
                         {"answered", lab.credit.answered},
                         {"right", lab.credit.right},
                         {"unmarked", lab.credit.unmarked}};
  object["predictions"] = {{"asked", lab.credit.predictions_asked},
                           {"made", lab.credit.predictions_made}};
  object["notebook_mistakes"] = lab.credit.mistakes;
  object["ladder"] = array_of(lab.lab->ladder, step_json);
  return object;
}

Json diagnosis_json(const Experiment::Diagnosis& diagnosis) {
  Json object = json_of(Finding{diagnosis.kind, diagnosis.message, {diagnosis.line}});
  object["code"] = diagnosis.code;
  return object;
}

Json versions_json(const WorklogStep& step) {
  Json versions = Json::array();
  for (const Attempt& attempt : step.versions) {
    Json version{{"time", attempt.time},
                 {"verdict", name_of(attempt.verdict)},
                 {"backend", name_of(attempt.backend)},
                 {"device", attempt.device},
                 {"speed", json_of(attempt.speed)},
                 {"evidence", attempt.evidence}};
    if (step.exercise->is_project()) {
      const Experiment experiment = attempt.experiment.value_or(Experiment());
      version.update({{"name", version_name(step, versions.size())},
                      {"hypothesis", or_null(experiment.hypothesis)},
                      {"prediction", or_null(experiment.prediction)},
                      {"timed_case", or_null(experiment.timed_case)},
                      {"counted_case", or_null(experiment.counted_case)},
                      {"counts", experiment.counts},
                      {"counts_in_words", or_null(counts_in_words(step, experiment))},
                      {"diff", or_null(diff_of_version(step, versions.size()))},
                      {"diagnoses", array_of(experiment.diagnoses, diagnosis_json)}});
    }
    versions.push_back(version);
  }
  return versions;
}

}  // namespace

std::string check_json(const std::vector<Result>& results) {
  return document({{"results", json_of(results)}});
}

std::string profile_json(const ProfileResult& result) {
  Json body{{"exercise", result.exercise},
            {"file", result.file},
            {"case", or_null(result.test_case)},
            {"seed", result.seed},
            {"error", or_null(result.error)},
            {"totals", nullptr},
            {"lines", Json::array()},
            {"kernels", Json::array()},
            {"findings", json_of(result.findings)}};
  if (const std::optional<Profile>& profile = result.profile) {
    body["totals"] = with_counters(Json::object(), profile->totals);
    body["lines"] = array_of(profile->lines, [](const LineProfile& line) {
      return with_counters({{"line", line.line}}, line.counters);
    });
    body["kernels"] = array_of(profile->kernels, kernel_json);
    body["ring"] = ring_json(profile->ring);
    const HostCounters& host = profile->host;
    body["copied_bytes"] = host.copied_bytes;
    body["host"] = {{"host_calls", host.calls},
                    {"host_touched_bytes", host.touched_bytes},
                    {"pageable_bytes", host.pageable_bytes},
                    {"link_bytes", host.link_bytes},
                    {"allocated_bytes", host.allocated_bytes},
                    {"unfreed_bytes", host.unfreed_bytes},
                    {"overlap", host.overlap}};
  }
  return document(body);
}

std::string list_json(const Course& course) {
  const auto exercise_json = [](const Exercise* exercise) -> Json {
    return {{"id", exercise->id()},
            {"lab", exercise->lab},
            {"title", exercise->title},
            {"rungs", mapped(exercise->rungs, &Rung::name)},
            {"max_points", exercise->max_points()}};
  };
  return document({{"exercises", array_of(course.exercises(), exercise_json)}});
}

std::string score_json(const Scoreboard& board) {
  Json body = with_points(Json::object(), board.points);
  body["complete"] = board.next_after(nullptr) == nullptr;
  body["labs"] = array_of(board.labs, lab_score_json);
  return document(body);
}

std::string verification_json(const Verification& verification) {
  const auto claim_json = [](const Claim& claim) -> Json {
    return {{"exercise", or_null(claim.exercise)},
            {"kind", claim.kind},
            {"file", claim.subject},
            {"holds", claim.holds()},
            {"faults", claim.faults},
            {"error", or_null(claim.not_judged)},
            {"needs_gpu", claim.needs_gpu},
            {"not_run", claim.not_run},
            {"rung", or_null(claim.rung)},
            {"speed", json_of(claim.speed)},
            {"pass_mark", or_null(claim.mark)},
            {"next_pass_mark", or_null(claim.next_mark)},
            {"seconds", claim.seconds}};
  };
  return document({{"passed", std::ranges::all_of(verification.claims, &Claim::holds)},
                   {"device", or_null(verification.gpu)},
                   {"seed", verification.seed},
                   {"claims", array_of(verification.claims, claim_json)},
                   {"notes", verification.notes}});
}

std::string tuning_json(const Tuning& tuning) {
  const auto tunable_json = [](const Tunable& tunable) -> Json {
    return {{"name", tunable.name},
            {"line", tunable.where.line},
            {"header", or_null(tunable.where.file)},
            {"written", tunable.written},
            {"choices", tunable.choices}};
  };
  const auto candidate_json = [](const Candidate& candidate) -> Json {
    constexpr std::string_view fates[] = {"right", "wrong", "illegal", "not_judged"};
    return {{"values", candidate.values},
            {"as_written", candidate.as_written},
            {"fate", fates[static_cast<std::size_t>(candidate.fate)]},
            {"reason", or_null(candidate.reason)},
            {"line", or_null(candidate.where.line)},
            {"speed", json_of(candidate.speed)},
            {"rung", or_null(candidate.rung)},
            {"registers", or_null(candidate.registers)},
            {"spill_bytes", candidate.spill_bytes}};
  };
  return document({{"exercise", tuning.exercise},
                   {"file", tuning.file},
                   {"device", or_null(tuning.gpu)},
                   {"seed", tuning.seed},
                   {"ranked", tuning.candidates.front().speed.has_value()},
                   {"tunables", array_of(tuning.tunables, tunable_json)},
                   {"candidates", array_of(tuning.candidates, candidate_json)}});
}

std::string worklog_json(const std::vector<Worklog>& worklogs) {
  Json steps = Json::array();
  for (const Worklog& worklog : worklogs) {
    for (const WorklogStep& step : worklog.steps) {
      steps.push_back({{"exercise", step.exercise->id()},
                       {"hypothesis", or_null(step.hypothesis)},
                       {"prediction", or_null(step.prediction)},
                       {"lecture", or_null(step.lecture)},
                       {"versions", versions_json(step)}});
    }
  }
  return document({{"steps", steps}});
}

std::string checkups_json(const std::vector<DoctorTest>& checkups) {
  static constexpr std::array healths{"good", "limited", "broken"};
  const auto checkup_json = [](const DoctorTest& checkup) -> Json {
    return {{"topic", checkup.topic},
            {"health", healths.at(static_cast<std::size_t>(checkup.health))},
            {"detail", checkup.detail}};
  };
  return document({{"checkups", array_of(checkups, checkup_json)}});
}

std::string waiting_event_json(const std::string& exercise, const std::string& file) {
  return on_one_line({{"event", "waiting"}, {"exercise", exercise}, {"file", file}});
}

std::string result_event_json(const Result& result) {
  return on_one_line({{"event", "result"}, {"result", json_of(result)}});
}

std::string error_json(std::string_view message) {
  return document({{"error", message}});
}

}  // namespace labrun
