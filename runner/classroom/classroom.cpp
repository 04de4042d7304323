#include "classroom/classroom.h"

#include <fmt/core.h>

#include <cmath>
#include <ctime>

#include "classroom/outcomes.h"
#include "compile/compiler.h"
#include "course/sizes.h"
#include "support/sha256.h"
#include "support/wording.h"

namespace labrun::classroom {
namespace {

using class_db::VersionState;
using remote::Ask;

constexpr std::int64_t most_kept_answers = 20'000;
// How much more work than the course's own largest case a student's --size may ask for.
constexpr double largest_case_factor = 2;

void require_modest_case(const Exercise& exercise, const std::string& sizes) {
  const Problem problem = load_problem(exercise);
  const auto cost_of = [&](const Sizes& one) {
    double elements = 0;
    for (const Argument& argument : problem.arguments) {
      elements += argument.is_buffer() ? static_cast<double>(argument.element_count(one)) : 0;
    }
    return std::pair(elements, problem.flops(one));
  };
  std::vector<Sizes> own = exercise.worksheet.value_or(Worksheet()).cases;
  own.insert(own.end(), {problem.round.sizes, problem.timed.value_or(problem.round).sizes});
  const auto [elements, flops] = cost_of(parse_case(problem, sizes).sizes);
  for (const Sizes& one : own) {
    if (const auto most = cost_of(one); elements <= largest_case_factor * most.first &&
                                        flops <= largest_case_factor * most.second) {
      return;
    }
  }
  throw Error("a class's host runs no case that is more than twice the work of {}",
              describe(problem, own.back()));
}

}  // namespace

Classroom::Classroom(const Course& course, class_db::Database& database,
                     std::function<void(const std::string&)> log)
    : course_(&course),
      database_(&database),
      log_(std::move(log)),
      standards_(remote::standards_of(course)),
      speeds_(database, course, standards_),
      dispatcher_(*this, log_) {
  for (const class_db::Version& version : class_db::counted_versions(database)) {
    if (version.outcome.state == VersionState::handed_in) {
      queue_stored(version.number, false);
    }
  }
  for (const std::int64_t version : speeds_.unconfirmed()) {
    queue_stored(version, true);
  }
}

remote::Answer Classroom::answer(const class_db::Account& student, const remote::Request& request,
                                 Workplace workplace, const StepReport& report) {
  if (std::string mismatch = remote::mismatch_of(request, *course_, standards_);
      !mismatch.empty()) {
    return {.refusal = std::move(mismatch)};
  }
  try {
    switch (request.ask) {
      case Ask::greeting:
        return {
            .remark = "Each check also hands your file in. " + std::string(class_db::counting_rule),
            .machine = remote::machine_name(),
            .student = student.person.name,
            .card = dispatcher_.card(),
            .confined = true};
      case Ask::leaderboard: {
        class_db::Account asker = student;
        if (request.shows_name) {
          set_shows_name(student.number, asker.shows_name = *request.shows_name);
        }
        return {.leaderboard = leaderboard(request.exercise, &asker)};
      }
      case Ask::roofs:
        return take_turn(job_for(student.number, remote::request_for(Ask::roofs, *course_)),
                         report);
      default:
        return take_file(student.number, request, workplace, report);
    }
  } catch (const Error& failure) {
    return {.refusal = as_sentence(failure.what())};
  }
}

remote::Answer Classroom::take_file(std::int64_t student, const remote::Request& request,
                                    Workplace workplace, const StepReport& report) {
  if (!request.project.empty()) {
    throw Error("a class's host takes only its course's exercises");
  }
  if (request.ask != Ask::save || !request.sources.empty()) {
    remote::require_sources(request.sources);
    require_open(course_->exercise(request.exercise).lab);
  }
  if (!request.sizes.empty()) {
    require_modest_case(course_->exercise(request.exercise), request.sizes);
  }
  const bool hands_in = request.ask != Ask::trial && request.sizes.empty();
  const std::int64_t version = hands_in ? keep_request(student, request, workplace) : 0;
  remote::Answer answer;
  if (request.ask != Ask::save) {
    const JobHandle job = job_for(student, request);
    job->version = version;
    job->slot = hands_in ? request.exercise : "";
    answer = take_turn(job, report);
  }
  answer.remark = version != 0 ? remark_on(version) : "";
  return answer;
}

// Returns the version of its file; 0 if it has only a notebook.
std::int64_t Classroom::keep_request(std::int64_t student, const remote::Request& request,
                                     Workplace workplace) {
  class_db::Version version;
  try {
    database_->transaction([&] {
      if (const Lab* const lab = course_->find_lab(request.lab);
          lab != nullptr && request.notebook) {
        keep_notebook(student, *lab, workplace, *request.notebook);
      }
      if (request.sources.empty()) {
        return;
      }
      version = keep_file(student, course_->exercise(request.exercise), request.sources);
      if (const auto claimed = claimed_outcome(version.outcome, request)) {
        class_db::set_outcome(*database_, version.number, *claimed);
      }
    });
  } catch (const Error& failure) {
    throw Error("it is not handed in: {}", failure.what());
  }
  return version.number;
}

class_db::Version Classroom::keep_file(std::int64_t student, const Exercise& exercise,
                                       const SourceTexts& sources) {
  require_open(exercise.lab);
  return class_db::save_version(*database_, student, exercise.id(), sources, std::time(nullptr));
}

void Classroom::keep_notebook(std::int64_t student, const Lab& lab, Workplace workplace,
                              const std::string& text) {
  require_open(lab.id);
  if (text.size() > remote::max_notebook_bytes) {
    throw Error("a notebook may have {} KiB", remote::max_notebook_bytes >> 10);
  }
  database_->transaction([&] {
    const auto last = class_db::counted_version(*database_, student, lab.id);
    const SourceTexts stored = last ? class_db::files_of(*database_, last->number) : SourceTexts();
    class_db::save_version(*database_, student, lab.id, with_notebook(stored, workplace, text),
                           std::time(nullptr));
  });
}

remote::Answer Classroom::take_turn(const JobHandle& job, const StepReport& report) {
  if (const double wait = allowances_.spend_check(job->student); wait > 0) {
    return {.refusal = fmt::format("It measures {} files in a row for you, and then one each "
                                   "second. Check again in a moment.",
                                   most_checks_in_a_burst),
            .wait_seconds = std::ceil(wait)};
  }
  dispatcher_.add(job);
  return dispatcher_.await(job, report);
}

// A worker gets the file and nothing else of the student's, under the host's own standard.
JobHandle Classroom::job_for(std::int64_t student, remote::Request request) const {
  remote::Request own =
      remote::request_for(request.ask == Ask::roofs ? Ask::roofs : Ask::trial, *course_);
  own.exercise = request.exercise;
  own.sources = std::move(request.sources);
  own.seed = request.seed;
  own.sizes = request.sizes;
  std::string marks;
  if (!own.exercise.empty()) {
    own.standards[own.exercise] = standards_.at(own.exercise);
    for (const SpeedMarks& rung : course_->exercise(own.exercise).speed_marks()) {
      marks += fmt::format("{} ", rung.cautious);
      for (const auto& [model, mark] : rung.by_model) {
        marks += fmt::format("{} {} ", model, mark);
      }
    }
  }
  const std::string key = sha256_of_parts({remote::line_of(own), marks, compiler_fingerprint()});
  return std::make_shared<Job>(Job{.student = student, .key = key, .request = std::move(own)});
}

void Classroom::queue_stored(std::int64_t version, bool confirms) {
  const class_db::Version stored = class_db::version_numbered(*database_, version).value();
  if (!standards_.contains(stored.subject)) {
    return;  // The course has lost that exercise since.
  }
  const JobHandle job =
      job_for(stored.student, {.ask = Ask::check,
                               .exercise = stored.subject,
                               .sources = class_db::files_of(*database_, version)});
  job->version = version;
  job->confirms = confirms;
  job->slot = confirms ? "" : stored.subject;
  dispatcher_.add(job);
}

std::optional<remote::Answer> Classroom::recall(const Job& job, const std::string& gpu) {
  const std::vector<class_db::Row> rows =
      database_->run("SELECT reply FROM answers WHERE key = ? AND gpu = ?", {job.key, gpu});
  return rows.empty() || job.confirms
             ? std::nullopt
             : remote::reply_in(rows[0].text(0)).value_or(remote::Reply()).answer;
}

// The student gets the answer even if it cannot be stored. The file is stored, and stays handed in.
void Classroom::conclude(const Job& job, const std::string& gpu, const remote::Answer& answer) {
  try {
    bool leads = false;
    database_->transaction([&] { leads = record(job, gpu, answer); });
    if (leads) {
      queue_stored(job.version, true);
    }
  } catch (const Error& failure) {
    log_(fmt::format("A result is not stored: {}", failure.what()));
  }
}

// Returns whether the speed is to be measured again.
bool Classroom::record(const Job& job, const std::string& gpu, const remote::Answer& answer) {
  const std::optional<Timing> speed = answer.result ? answer.result->speed : std::nullopt;
  if (job.confirms) {
    speeds_.confirm(job.version, gpu, speed);
    return false;
  }
  if (answer.is_settled && answer.refusal.empty()) {
    database_->run("INSERT OR IGNORE INTO answers VALUES (?, ?, ?)",
                   {job.key, gpu, remote::line_of(remote::Reply{.answer = answer})});
    database_->run("DELETE FROM answers WHERE rowid <= (SELECT max(rowid) FROM answers) - ?",
                   {most_kept_answers});
  }
  if (job.version == 0 || !answer.result) {
    return false;
  }
  const class_db::Version version = class_db::version_numbered(*database_, job.version).value();
  class_db::set_outcome(*database_, job.version, judged_outcome(version.outcome, *answer.result));
  return speed && speeds_.enter(version, gpu, *speed, job.request.seed.has_value());
}

std::string Classroom::remark_on(std::int64_t version) {
  const class_db::Version own = class_db::version_numbered(*database_, version).value();
  if (course_->exercise(own.subject).worksheet) {
    return "Your notebook is handed in.";
  }
  const class_db::Version counted =
      class_db::counted_version(*database_, own.student, own.subject).value();
  const bool has_dropped =
      counted.outcome.verdict == name_of(Verdict::partial) &&
      !database_
           ->run(
               "SELECT 1 FROM versions WHERE student = ? AND subject = ? AND state = 'correct' "
               "AND verdict = 'passed'",
               {own.student, own.subject})
           .empty();
  return counting_in_words(own, counted) +
         (has_dropped
              ? " An earlier version passed more rungs. Check that one again to make it count."
              : "");
}

std::set<std::string> Classroom::closed_labs() {
  std::set<std::string> labs;
  for (const class_db::Row& row : database_->run("SELECT lab FROM closed_labs")) {
    labs.insert(row.text(0));
  }
  return labs;
}

void Classroom::set_closed(const Lab& lab, bool is_closed) {
  database_->run(is_closed ? "INSERT OR IGNORE INTO closed_labs VALUES (?)"
                           : "DELETE FROM closed_labs WHERE lab = ?",
                 {lab.id});
}

void Classroom::require_open(const std::string& lab) {
  if (closed_labs().contains(lab)) {
    throw Error(
        "your instructor has closed {}, so nothing in it is handed in or "
        "measured now. What you handed in before still counts",
        lab);
  }
}

Leaderboard Classroom::leaderboard(const std::string& exercise, const class_db::Account* asker) {
  const std::optional<Tour> card = dispatcher_.card();
  const std::vector<class_db::Row> last =
      database_->run("SELECT gpu FROM speeds ORDER BY rowid DESC LIMIT 1");
  return speeds_.leaderboard(card           ? gpu_of(*card)
                             : last.empty() ? ""
                                            : last[0].text(0),
                             exercise, asker);
}

void Classroom::set_shows_name(std::int64_t student, bool shows_name) {
  database_->run("UPDATE students SET shows_name = ? WHERE number = ?",
                 {std::int64_t{shows_name ? 1 : 0}, student});
}

}  // namespace labrun::classroom
