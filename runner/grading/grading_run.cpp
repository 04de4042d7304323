#include "grading/grading_run.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "compile/confinement.h"
#include "compile/toolkit.h"
#include "grading/grades/roster_column.h"
#include "grading/intake/download.h"
#include "grading/intake/host_state.h"
#include "grading/intake/sorter.h"
#include "grading/pages/document.h"
#include "grading/pages/feedback_text.h"
#include "grading/publication.h"
#include "support/files.h"
#include "support/wording.h"

namespace labrun::grading {
namespace {

// Throws unless there is a GPU of the class's model. `model` is empty if it has none yet.
void require_gpu(const Gpus& gpus, const std::string& model) {
  if (!gpus.visible.empty()) {
    return;
  }
  if (!gpus.others.empty()) {
    throw Error(
        "This class is being graded on {}, and this machine has {}. Speeds from two models are not "
        "comparable: go on with the same model, or start again with a new --out folder.",
        model, gpus.others.front());
  }
  throw Error(
      "There is no usable GPU: {}. Grade on a machine that has one, or give --backend "
      "sim. Then no speed is measured, and evidence alone earns a rung.",
      gpus.absence);
}

// The first machine to judge fixes the model for all the others.
Settings claim_gpus(const Request& request, Gpus& gpus) {
  Settings settings = request.out.settle([&](Settings& shared) {
    if (shared.gpu.empty() && !gpus.visible.empty()) {
      shared.gpu = gpus.properties.name;
    }
  });
  if (!gpus.visible.empty() && gpus.properties.name != settings.gpu) {
    gpus = find_gpus(settings.gpu);
  }
  return settings;
}

Conditions conditions_of(const Request& request, const Settings& settings) {
  return {settings.seed, request.backend, request.backend == Backend::gpu ? settings.gpu : ""};
}

JudgeQueue queue_for(const Selection& selection, const Request& request, const RecordKeys& keys) {
  return {*selection.course, keys, request.out.sources(), {request.out.records()}, request.workers,
          request.progress};
}

void require_apart(const fs::path& download, const fs::path& out) {
  const fs::path inside = fs::weakly_canonical(fs::absolute(out))
                              .lexically_relative(fs::weakly_canonical(fs::absolute(download)));
  if (*inside.begin() != "..") {
    throw Error(
        "--out {} is inside {}, where it would be mistaken for a student's folder. Put "
        "it beside that folder.",
        out.string(), download.string());
  }
}

Contents sort_hand_in(const Sorter& sorter, const HandIn& hand_in,
                      const std::vector<Adjustment>& own) {
  Choices choices;
  for (const Adjustment& entry : own) {
    if (entry.kind == Adjustment::Kind::file) {
      choices[entry.subject] = {entry.file, entry.place};
    }
  }
  return sorter.sort(hand_in, choices);
}

void require_fit_machine(const Request& request) {
  require_confinement(request.allow_unconfined);
  if (toolkit_include_folders().empty()) {
    throw Error(
        "This machine lacks the CUDA toolkit's headers, so a correct file that includes one would "
        "fail. Install them, or grade elsewhere; `labrun doctor` says more.");
  }
}

// The wrong download or the wrong --only would give everyone 0, in place of their real hand-ins.
void require_work_for(const Selection& selection, const Download& download, const fs::path& path) {
  const FileNames names(selection);
  std::set<std::string> labs;
  std::set<const Delivery*> with_other_work;
  for (const Delivery& delivery : download.deliveries) {
    for (const HandedFile& file : delivery.hand_in.files) {
      for (const Exercise* exercise : names.exercises_of(file)) {
        if (std::ranges::count(selection.labs, exercise->lab, &Lab::id) > 0) {
          return;
        }
        labs.insert(exercise->lab);
        with_other_work.insert(&delivery);
      }
    }
  }
  if (with_other_work.size() > std::max<std::size_t>(1, download.deliveries.size() / 2)) {
    throw Error(
        "{} has work for {}, and nobody in it has any for {}. Check the download and --only.",
        path.string(), listed({labs.begin(), labs.end()}, "and"), listed(selection.names, "or"));
  }
}

NamesById names_on(const std::optional<Roster>& roster) {
  NamesById names;
  if (roster && roster->platform == Platform::canvas) {
    for (const std::size_t row : roster->people) {
      names[roster->id_at(row)] = roster->name_at(row);
    }
  }
  return names;
}

// A folder from before the receipts kept no hand-ins, so it cannot keep those who are not here.
std::vector<std::string> remarks_on(const EarlierGrades& earlier, const Receipts& receipts,
                                    const GradingFolder& folder) {
  if (earlier.students.empty()) {
    return {};
  }
  std::vector<std::string> gone = earlier.students;
  for (const auto& [key, receipt] : receipts.by_key) {
    const Identity& owner = receipt.delivery.owner;
    std::erase(gone, owner.id.empty() ? owner.name : owner.id);
  }
  std::vector<std::string> remarks{
      fmt::format("An earlier labrun made this folder. Its tables are kept in {}.",
                  folder.before_upgrade().string())};
  if (!gone.empty()) {
    remarks.push_back(fmt::format("It also graded {}. Give their download too, and both are kept.",
                                  listed(gone, "and")));
  }
  return remarks;
}

}  // namespace

void require_confinement(bool allow_unconfined) {
  if (!allow_unconfined && !can_confine()) {
    throw Error(
        "This system cannot confine the compiler, because it does not have Landlock (a feature of "
        "Linux 5.13 and later). So a submission could #include the solutions or a classmate's "
        "file. Grade on another machine, or accept that with --allow-unconfined.");
  }
}

GradingRun::GradingRun(const Selection& selection, Request request)
    : selection_(selection), request_(std::move(request)) {
  require_apart(request_.download, request_.out.root);
  if (request_.judges_here) {
    require_fit_machine(request_);
  }
  if (request_.judges_here && request_.backend == Backend::gpu) {
    // A class that has been judged can be added up again on any machine.
    if (gpus_.emplace(find_gpus("")).visible.empty() && !fs::exists(request_.out.records())) {
      require_gpu(*gpus_, "");
    }
  }
  make_private(request_.out);
  lock_ = lock_file(request_.out.state() / "run.lock", [&] {
    request_.say(fmt::format("Waiting for another labrun that is grading into {}.",
                             request_.out.root.string()));
  });
  const EarlierGrades earlier = adopt_earlier_outputs(request_.out);
  log_ = std::make_unique<WriteLog>(request_.out.write_log());
  settings_ = request_.out.settle();
  require_same_assignment(request_.out, selection_, settings_.only);
  require_own_outputs(
      request_.out, *log_,
      {request_.download, request_.roster.value_or(""), request_.adjustments.value_or("")});
  read_adjustments();
  read_roster();
  read_class(earlier);
  remember();
}

// The folder's own file always counts, beside any other that has been named.
void GradingRun::read_adjustments() {
  const fs::path usual = request_.out.adjustments();
  const fs::path named = request_.adjustments.value_or(settings_.adjustments);
  if (named.empty() && !fs::exists(usual)) {
    write_file(usual, text_of(grading_files(), "adjustments.yaml"));
  }
  std::error_code absent;
  if (fs::exists(usual)) {
    adjustments_files_.push_back(usual);
  }
  if (!named.empty() && !fs::equivalent(named, usual, absent)) {
    adjustments_files_.push_back(named);
  }
  if (!settings_.adjustments.empty() && !fs::equivalent(named, settings_.adjustments, absent) &&
      !fs::equivalent(usual, settings_.adjustments, absent)) {
    request_.say(fmt::format("{} takes the place of {}, which no longer counts.", named.string(),
                             settings_.adjustments));
  }
  adjustments_ = load_adjustments(adjustments_files_, selection_);
}

void GradingRun::read_roster() {
  if (!request_.roster && settings_.roster.empty()) {
    return;
  }
  try {
    roster_ = load_roster(request_.roster.value_or(request_.out.kept_roster()));
  } catch (const Error& mistake) {
    throw Error("{}{}", mistake.what(),
                is_host_state(request_.download) ? " The host knows its students, so leave out "
                                                   "--roster unless you want such a file filled in."
                                                 : "");
  }
  const double most = most_points(selection_, adjustments_.notebook);
  choose_column(*roster_, selection_, {request_.column, settings_.column, most});
  request_.scale = request_.roster ? request_.scale : settings_.scale;
  filling_.emplace(*roster_, FillingRules{most, request_.scale, request_.replace_marks}, *log_);
  if (!request_.roster) {
    raise(Concern::Topic::roster,
          {fmt::format("It is {} as it was when you last gave it. If grades have changed on {} "
                       "since, export it again for --roster, or the upload may undo them.",
                       settings_.roster, name_of(roster_->platform))});
  }
}

void GradingRun::read_class(const EarlierGrades& earlier) {
  const SourceStore store(request_.out.store());
  Download download =
      is_host_state(request_.download)
          ? read_host_state(request_.download, selection_, store)
          : read_download(request_.download, *selection_.course, store, names_on(roster_));
  require_work_for(selection_, download, request_.download);
  platform_ = download.platform;
  raise(Concern::Topic::downloads, download.strays);
  receipts_ = Receipts::load(request_.out.receipts());
  raise(Concern::Topic::downloads, receipts_.take(std::move(download.deliveries), request_.download,
                                                  request_.roster && roster_ ? roster_->hash : ""));
  raise(Concern::Topic::downloads, remarks_on(earlier, receipts_, request_.out));
  if (roster_ && roster_->platform == Platform::moodle) {
    read_worksheet_into(receipts_, *roster_);
  }
  enrolment_ = enrol(receipts_, download.idle, roster_ ? &*roster_ : nullptr, adjustments_);
  raise(Concern::Topic::roster, enrolment_.remarks);
  raise(Concern::Topic::absent, enrolment_.absent);

  const Sorter sorter(selection_, store, request_.out.sources());
  for (const Enrolled& student : enrolment_.students) {
    request_.progress("Reading hand-ins", students_.size(), enrolment_.students.size());
    students_.push_back(
        {student.identity, student.hand_in == nullptr
                               ? Contents()
                               : sort_hand_in(sorter, *student.hand_in, student.adjustments)});
  }
}

// Nothing is remembered of a run that was refused.
void GradingRun::remember() {
  receipts_.save(request_.out.receipts());
  if (request_.roster && roster_) {
    keep_file(request_.out.kept_roster(), read_file(*request_.roster));
  }
  settings_ = request_.out.settle([&](Settings& settings) {
    settings.seed = request_.seed.value_or(settings.seed);
    settings.only = only_of(selection_);
    if (request_.adjustments) {
      settings.adjustments = fs::absolute(*request_.adjustments).string();
    }
    if (request_.roster && roster_) {
      settings.roster = request_.roster->string();
      settings.column = column_key(*roster_);
      settings.scale = request_.scale;
    }
  });
}

void GradingRun::raise(Concern::Topic topic, const std::vector<std::string>& sentences) {
  for (const std::string& sentence : sentences) {
    concerns_.push_back({.topic = topic, .text = sentence});
  }
}

std::size_t GradingRun::judge() {
  if (gpus_) {
    settings_ = claim_gpus(request_, *gpus_);
  }
  const RecordKeys keys(selection_, conditions_of(request_, settings_));
  const JudgeQueue queue = queue_for(selection_, request_, keys);
  const std::vector<Job> open = queue.unsettled(jobs_of(students_));
  if (gpus_ && gpus_->visible.empty()) {
    if (settings_.gpu.empty() || std::ranges::any_of(open, [&](const Job& job) {
          return !queue.records.load(keys.key(job.exercise, job.source));
        })) {
      require_gpu(*gpus_, settings_.gpu);
    }
    request_.say(fmt::format("There is no {} here, so the earlier results are added up unchanged.",
                             settings_.gpu));
    return 0;
  }
  if (gpus_ && !gpus_->others.empty()) {
    request_.say(fmt::format(
        "Only {} is used, and not {}: the whole class must be graded on one model of GPU.",
        settings_.gpu, listed(gpus_->others, "or")));
  }
  queue.judge(open, gpus_.value_or(Gpus()));
  return open.size();
}

ClassSummary GradingRun::publish() {
  const RecordKeys keys(selection_, conditions_of(request_, settings_));
  const Grader grader{
      selection_, keys, adjustments_, request_.out.sources(), {request_.out.records()}};
  Publication publication(grader, request_.out, *log_, request_.hide_names ? settings_.secret : "");
  for (std::size_t index = 0; index < students_.size(); ++index) {
    request_.progress("Writing feedback", index, students_.size());
    const Enrolled& enrolled = enrolment_.students[index];
    const Grade grade = grader.grade(students_[index], enrolled.adjustments);
    publication.add(grade);
    if (filling_ && enrolled.row) {
      filling_->enter(*enrolled.row, grade.total, feedback_comment(grade));
    }
  }
  if (filling_) {
    raise(Concern::Topic::roster, filling_->remarks());
    log_->write(request_.out.filled_roster(), filling_->text());
  } else if (fs::exists(request_.out.filled_roster())) {
    request_.say(fmt::format("{} is from an earlier run. Give --roster again before you upload it.",
                             request_.out.filled_roster().string()));
  }
  for (const Concern& concern : concerns_) {
    publication.raise(concern);
  }
  return publication.finish();
}

std::size_t judge_share(const Selection& selection, const Request& request,
                        const std::vector<Job>& jobs) {
  require_fit_machine(request);
  make_private(request.out);
  Gpus gpus = request.backend == Backend::gpu ? find_gpus("") : Gpus();
  const Settings settings = claim_gpus(request, gpus);
  if (request.backend == Backend::gpu) {
    require_gpu(gpus, settings.gpu);
  }
  const RecordKeys keys(selection, conditions_of(request, settings));
  const JudgeQueue queue = queue_for(selection, request, keys);
  queue.judge(jobs, gpus);
  return queue.unsettled(jobs).size();
}

}  // namespace labrun::grading
