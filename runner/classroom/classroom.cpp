#include "classroom/classroom.h"

#include <fmt/core.h>

#include <cmath>
#include <ctime>

#include "classroom/doubts.h"
#include "classroom/notebooks.h"
#include "classroom/outcomes.h"
#include "compile/compiler.h"
#include "course/sizes.h"
#include "support/sha256.h"
#include "support/wording.h"

namespace labrun::classroom {
namespace {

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
  queue_unfinished();
}

remote::Answer Classroom::answer(const class_db::Account& student, const remote::Request& request,
                                 const StepReport& report) {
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
      case Ask::standing:
        return standing_of(student.number);
      case Ask::roofs:
        return take_turn(job_for(student.number, remote::request_for(Ask::roofs, *course_)),
                         report);
      default:
        return take_file(student.number, request, report);
    }
  } catch (const Error& failure) {
    return {.refusal = as_sentence(failure.what())};
  }
}

remote::Answer Classroom::take_file(std::int64_t student, const remote::Request& request,
                                    const StepReport& report) {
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
  const std::int64_t version = hands_in ? keep_request(student, request) : 0;
  remote::Answer answer;
  if (request.ask != Ask::save) {
    const JobHandle job = job_for(student, request);
    job->version = version;
    job->slot = hands_in ? request.exercise : "";
    answer = take_turn(job, report);
  }
  answer.remark = version != 0 ? remark_on(version) : "";
  if (request.notebook) {
    answer.notebooks[request.lab] =
        class_db::counted_notebook(*database_, student, request.lab).value_or("");
  }
  return answer;
}

// Returns the version of its file; 0 if it has only a notebook.
std::int64_t Classroom::keep_request(std::int64_t student, const remote::Request& request) {
  class_db::Version version;
  database_->transaction([&] {
    keep_notebook(student, request);
    if (request.sources.empty()) {
      return;
    }
    version = keep_file(student, course_->exercise(request.exercise), request.sources);
    if (const auto claimed =
            claimed_outcome(version.outcome, request, judged_under(version.subject))) {
      class_db::set_outcome(*database_, version.number, *claimed);
    }
  });
  return version.number;
}

class_db::Version Classroom::keep_file(std::int64_t student, const Exercise& exercise,
                                       const SourceTexts& sources) {
  require_open(exercise.lab);
  return class_db::save_version(*database_, student, exercise.id(), sources, std::time(nullptr));
}

// The text as it was sent is stored too, since that workspace's next changes are told from it.
void Classroom::keep_notebook(std::int64_t student, const remote::Request& request) {
  const std::string& lab = request.lab;
  if (!request.notebook || course_->find_lab(lab) == nullptr) {
    return;
  }
  require_open(lab);
  const std::string& sent = *request.notebook;
  if (sent.size() > remote::max_notebook_bytes) {
    throw Error("a notebook may have {} KiB", remote::max_notebook_bytes >> 10);
  }
  database_->transaction([&] {
    const std::optional<std::string> last = class_db::counted_notebook(*database_, student, lab);
    const NotebookTexts texts{
        last.value_or(""), class_db::text_sent(*database_, student, lab, request.notebook_before),
        sent, request.notebook_typed};
    if (const std::string merged = merged_notebook(texts);
        !last || texts.before != sent || merged != texts.counted) {
      class_db::save_version(*database_, student, lab, {{"", merged}, {"sent", sent}},
                             std::time(nullptr));
    }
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
  if (!own.exercise.empty()) {
    own.standards[own.exercise] = standards_.at(own.exercise);
  }
  const std::string key =
      sha256_of_parts({remote::line_of(own), own.exercise.empty() ? "" : judged_under(own.exercise),
                       compiler_fingerprint()});
  return std::make_shared<Job>(Job{.student = student, .key = key, .request = std::move(own)});
}

std::string Classroom::judged_under(const std::string& exercise) const {
  std::string marks;
  for (const SpeedMarks& rung : course_->exercise(exercise).speed_marks()) {
    marks += fmt::format("{} ", rung.cautious);
    for (const auto& [model, mark] : rung.by_model) {
      marks += fmt::format("{} {} ", model, mark);
    }
  }
  return standards_.at(exercise) + " " + sha256(marks);
}

JobHandle Classroom::job_of(const class_db::Version& version) const {
  const JobHandle job =
      job_for(version.student, {.ask = Ask::check,
                                .exercise = version.subject,
                                .sources = class_db::files_of(*database_, version.number)});
  job->version = version.number;
  return job;
}

// The course may have lost an exercise since the last run.
void Classroom::queue_unfinished() {
  for (const class_db::Version& version : class_db::waiting_versions(*database_)) {
    if (standards_.contains(version.subject)) {
      const JobHandle job = job_of(version);
      job->slot = version.subject;
      dispatcher_.add(job);
    }
  }
  for (const std::int64_t version : speeds_.unconfirmed()) {
    queue_confirmation(version);
  }
}

void Classroom::queue_confirmation(std::int64_t version) {
  const class_db::Version stored = class_db::version_numbered(*database_, version).value();
  if (standards_.contains(stored.subject)) {
    const JobHandle job = job_of(stored);
    job->confirms = true;
    dispatcher_.add(job);
  }
}

void Classroom::begin_with(const std::string& gpu) {
  for (const class_db::Version& counted : class_db::counted_versions(*database_)) {
    if (standards_.contains(counted.subject)) {
      queue_next_in_doubt(counted, gpu);
    }
  }
}

// One at a time, since each verdict may leave the rest nothing to change.
void Classroom::queue_next_in_doubt(const class_db::Version& counted, const std::string& gpu) {
  const Judging judging{judged_under(counted.subject),
                        course_->exercise(counted.subject).max_points(), !gpu.empty()};
  for (const class_db::Version& version :
       versions_in_doubt(class_db::versions_of(*database_, counted.student, counted.subject),
                         counted.number, judging)) {
    if (note_tried(version.number, gpu)) {
      const JobHandle job = job_of(version);
      job->is_spare = true;
      dispatcher_.add(job);
      return;
    }
  }
}

// Returns whether it is the first try since the host started.
bool Classroom::note_tried(std::int64_t version, const std::string& gpu) {
  const std::scoped_lock lock(tried_turn_);
  return tried_.emplace(version, gpu).second;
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
      queue_confirmation(job.version);
    }
    if (job.version != 0 && !job.confirms) {
      note_tried(job.version, gpu);
      queue_next_in_doubt(
          class_db::counted_version(*database_, job.student, job.request.exercise).value(), gpu);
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
  store_verdict(*database_, version, *answer.result, judged_under(version.subject));
  return speed && speeds_.enter(version, gpu, *speed, job.request.seed.has_value());
}

std::string Classroom::remark_on(std::int64_t version) {
  const class_db::Version own = class_db::version_numbered(*database_, version).value();
  if (course_->exercise(own.subject).worksheet) {
    return "Your notebook is handed in.";
  }
  return counting_in_words(own,
                           class_db::counted_version(*database_, own.student, own.subject).value());
}

remote::Answer Classroom::standing_of(std::int64_t student) {
  const std::set<std::string> closed = closed_labs();
  ClassStanding standing{.closed_labs = {closed.begin(), closed.end()}};
  remote::Answer answer;
  for (const Lab& lab : course_->labs) {
    const auto notebook = class_db::counted_version(*database_, student, lab.id);
    std::string& text = answer.notebooks[lab.id];
    if (notebook) {
      text = class_db::files_of(*database_, notebook->number).at("");
      standing.notebooks.push_back(lab.id);
    }
    for (const Exercise& exercise : lab.exercises) {
      std::optional<CountedFile> file;
      if (exercise.worksheet) {
        file = notebook ? counted_worksheet(exercise, *notebook, text) : std::nullopt;
      } else if (const auto own = class_db::counted_version(*database_, student, exercise.id())) {
        file = counted_file(*own);
      }
      if (file) {
        standing.files.push_back(std::move(*file));
      }
    }
  }
  answer.standing = std::move(standing);
  return answer;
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
    throw Error("your instructor has closed {}. What you handed in before still counts", lab);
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
