#include "classroom/class_views.h"

#include <algorithm>
#include <ctime>

#include "report/json_document.h"
#include "serve/refusal.h"

namespace labrun::classroom {
namespace {

using class_db::Row;
using class_db::Version;

constexpr std::int64_t recent_seconds = 3600;

Json version_summary(const Version& version) {
  const class_db::Outcome& outcome = version.outcome;
  return {{"number", version.number},
          {"subject", version.subject},
          {"is_notebook", version.is_notebook()},
          {"arrived", version.arrived},
          {"seen", version.seen},
          {"state", name_of(outcome.state)},
          {"verdict", or_null(outcome.verdict)},
          {"rung", or_null(outcome.rung)},
          {"points", outcome.points},
          {"pending_points", outcome.pending_points},
          {"percent", or_null(outcome.percent)},
          {"finding", or_null(outcome.finding)},
          {"message", or_null(outcome.message)},
          {"line", or_null(static_cast<int>(outcome.line))}};
}

// `tries` are the versions that have fallen short since the exercise was last passed.
Json student_json(class_db::Database& database, const class_db::Account& account) {
  Json json{{"number", account.number},
            {"name", account.person.name},
            {"id", account.person.id},
            {"alias", account.alias},
            {"has_link", account.has_link},
            {"latest", nullptr},
            {"tries", 0},
            {"trying_since", nullptr}};
  if (const auto latest = class_db::version_numbered(database, account.last_version)) {
    const Row tries =
        database
            .run(
                "SELECT count(*), min(seen) FROM versions WHERE student = ?1 AND subject = ?2 AND "
                "verdict != '' AND number > (SELECT coalesce(max(number), 0) FROM versions WHERE "
                "student = ?1 AND subject = ?2 AND verdict = 'passed')",
                {account.number, latest->subject})
            .at(0);
    json["latest"] = version_summary(*latest);
    json["tries"] = tries.integer(0);
    json["trying_since"] = tries.is_null(1) ? Json() : Json(tries.integer(1));
  }
  return json;
}

Json findings_json(class_db::Database& database, std::int64_t now) {
  return array_of(
      database.run("SELECT subject, finding, count(DISTINCT student), message, max(seen) FROM "
                   "versions WHERE seen > ? AND finding != '' AND verdict != 'passed' GROUP BY "
                   "subject, finding ORDER BY 3 DESC, 5 DESC LIMIT 10",
                   {now - recent_seconds}),
      [](const Row& row) -> Json {
        return {{"exercise", row.text(0)},
                {"kind", row.text(1)},
                {"students", row.integer(2)},
                {"example", row.text(3)}};
      });
}

Json step_json(class_db::Database& database, const Exercise& exercise,
               std::optional<double> lecture) {
  std::map<std::string, int> on_rung;
  std::vector<double> speeds;
  int trying = 0;
  for (const Row& row :
       database.run("SELECT rung, percent FROM counted JOIN versions ON number = version WHERE "
                    "counted.subject = ?",
                    {exercise.id()})) {
    ++(row.text(0).empty() ? trying : on_rung[row.text(0)]);
    if (!row.is_null(1)) {
      speeds.push_back(row.real(1));
    }
  }
  std::ranges::sort(speeds);
  return {{"exercise", exercise.id()},
          {"title", exercise.title},
          {"baseline", name_of(load_problem(exercise).baseline)},
          {"lecture", or_null(lecture)},
          {"trying", trying},
          {"rungs", array_of(exercise.rungs,
                             [&](const Rung& rung) -> Json {
                               return {{"name", rung.name}, {"students", on_rung[rung.name]}};
                             })},
          {"speeds", speeds}};
}

}  // namespace

std::string standing_json(Classroom& room, const class_db::Account& student) {
  return document({{"name", student.person.name},
                   {"shows_name", student.shows_name},
                   {"alias", student.alias},
                   {"rule", class_db::counting_rule},
                   {"closed_labs", room.closed_labs()},
                   {"counted", array_of(class_db::counted_versions(room.database(), student.number),
                                        version_summary)}});
}

std::string version_json(Classroom& room, std::int64_t version, const class_db::Account* owner) {
  const std::optional<Version> found = class_db::version_numbered(room.database(), version);
  if (!found || (owner != nullptr && found->student != owner->number)) {
    throw serve::Refusal(serve::Status::not_found, "You have no such version.");
  }
  SourceTexts files = class_db::files_of(room.database(), version);
  if (found->is_notebook()) {
    files = {{"", files[""]}};
  }
  return document({{"subject", found->subject}, {"texts", files}});
}

std::string class_json(Classroom& room) {
  class_db::Database& database = room.database();
  const std::int64_t now = std::time(nullptr);
  const std::optional<Tour> card = room.dispatcher().card();
  const QueueStatus queue = room.dispatcher().status();
  const std::set<std::string> closed = room.closed_labs();
  const auto lab_json = [&](const Lab& lab) -> Json {
    return {{"id", lab.id}, {"title", lab.title}, {"is_closed", closed.contains(lab.id)}};
  };
  const auto worker_json = [](const WorkerStatus& worker) -> Json {
    return {
        {"name", worker.name}, {"trouble", or_null(worker.trouble)}, {"jobs", worker.jobs_done}};
  };
  const auto entry_json = [](const QueueEntry& entry) -> Json {
    return {{"student", entry.student},
            {"exercise", entry.exercise},
            {"is_running", entry.is_running},
            {"seconds", static_cast<int>(entry.seconds)}};
  };
  return document(
      {{"title", room.course().title},
       {"now", now},
       {"gpu", or_null(card ? gpu_of(*card) : "")},
       {"labs", array_of(room.course().labs, lab_json)},
       {"workers", array_of(queue.workers, worker_json)},
       {"queue", array_of(queue.entries, entry_json)},
       {"findings", findings_json(database, now)},
       {"students", array_of(class_db::all_accounts(database), [&](const class_db::Account& one) {
          return student_json(database, one);
        })}});
}

std::string ladder_json(Classroom& room, const Lab& lab) {
  Json steps = Json::array();
  for (const Exercise& exercise : lab.exercises) {
    const auto step = std::ranges::find(lab.ladder, exercise.name, &LadderStep::exercise);
    if (!exercise.worksheet && (lab.ladder.empty() || step != lab.ladder.end())) {
      steps.push_back(
          step_json(room.database(), exercise, lab.ladder.empty() ? std::nullopt : step->lecture));
    }
  }
  return document({{"lab", lab.id},
                   {"title", lab.title},
                   {"students", class_db::all_accounts(room.database()).size()},
                   {"steps", steps}});
}

}  // namespace labrun::classroom
