// labrun grade: from a class's download to the gradebook.
#include <fmt/core.h>

#include <utility>

#include "cli/context.h"
#include "cli/countdown.h"
#include "cli/options.h"
#include "cli/progress.h"
#include "compile/confinement.h"
#include "course/calibration.h"
#include "execute/pass_marks.h"
#include "grading/grades/gradebook.h"
#include "grading/grading_run.h"
#include "grading/judging/machine.h"
#include "grading/slurm.h"
#include "support/error.h"
#include "support/wording.h"

namespace labrun::grade_command {
namespace {

namespace fs = std::filesystem;
using Topic = grading::Concern::Topic;

constexpr unsigned most_jobs = 999;
constexpr std::size_t most_shown_of_a_topic = 8;
constexpr std::uintmax_t nearly_full_bytes = std::uintmax_t{1} << 20;

grading::Request request_in(const Arguments& arguments, Countdown& countdown) {
  for (const auto& [option, needed] : {std::pair("--column", "--roster"),
                                       {"--scale", "--roster"},
                                       {"--replace-marks", "--roster"},
                                       {"--sbatch", "--slurm"},
                                       {"--tasks", "--slurm"}}) {
    if (arguments.has(option) && !arguments.has(needed)) {
      throw Error("{} works only together with {}.", option, needed);
    }
  }
  return {.download = arguments.values.at("SUBMISSIONS").front(),
          .out = {arguments.values.at("--out").back()},
          .backend = backend_in(arguments).value_or(Backend::gpu),
          .seed = arguments.has("--seed") ? std::optional(seed_in(arguments)) : std::nullopt,
          .adjustments = arguments.value("--adjustments"),
          .roster = arguments.value("--roster"),
          .column = arguments.value("--column"),
          .scale = arguments.has("--scale"),
          .replace_marks = arguments.has("--replace-marks"),
          .hide_names = arguments.has("--hide-names"),
          .allow_unconfined = arguments.has("--allow-unconfined"),
          .judges_here = !arguments.has("--slurm"),
          .workers = whole_number_in(arguments, "--jobs", 1, most_jobs).value_or(default_workers()),
          .progress = countdown.updates(),
          .say = [&](const std::string& text) { countdown.say(text); }};
}

// The folder remembers the seed and the adjustments file, so those are not repeated.
std::vector<std::string> command_for_nodes(const Arguments& arguments, const Course& course) {
  std::vector<std::string> words{fs::read_symlink("/proc/self/exe"), "grade",
                                 fs::absolute(arguments.values.at("SUBMISSIONS").front()),
                                 "--course=" + fs::absolute(course.root).string()};
  for (const std::string name : {"--out", "--roster"}) {
    for (const std::string& path : arguments.all(name)) {
      words.push_back(name + "=" + fs::absolute(path).string());
    }
  }
  for (const std::string name : {"--only", "--backend", "--column"}) {
    for (const std::string& value : arguments.all(name)) {
      words.push_back(fmt::format("{}={}", name, value));
    }
  }
  for (const char* const flag :
       {"--scale", "--replace-marks", "--hide-names", "--allow-unconfined"}) {
    if (arguments.has(flag)) {
      words.emplace_back(flag);
    }
  }
  return words;
}

ExitStatus submit(const Arguments& arguments, const Course& course, const grading::Request& request,
                  const std::vector<grading::Job>& jobs) {
  const grading::SlurmJobs submitted = grading::submit_to_slurm(
      request.out, jobs,
      {command_for_nodes(arguments, course), arguments.all("--sbatch"), request.backend,
       whole_number_in(arguments, "--tasks", 1, most_jobs).value_or(0)});
  say(fmt::format("Submitted {} as job array {} of {}, and merge job {}.",
                  counted(jobs.size(), "distinct file"), submitted.array,
                  counted(submitted.tasks, "task"), submitted.merge));
  say(fmt::format("The merge job writes {}. The logs are in {}.", request.out.gradebook().string(),
                  submitted.logs.string()));
  return ExitStatus::success;
}

void add_concerns(Page& page, const grading::ClassSummary& summary) {
  std::optional<Topic> topic;
  std::size_t shown = 0;
  for (const grading::Concern& concern : summary.sorted_concerns()) {
    const std::size_t all =
        topic == concern.topic && shown > most_shown_of_a_topic ? 0 : summary.count(concern.topic);
    if (std::exchange(topic, concern.topic) != concern.topic) {
      page.gap().paragraph(fmt::format("{} ({})", heading_of(concern.topic), all),
                           concern.topic <= Topic::lateness ? Ink::red : Ink::bold);
      shown = 0;
    }
    if (++shown <= most_shown_of_a_topic) {
      page.add("  ").paragraph(concern.who + (concern.who.empty() ? "" : ": ") + concern.text,
                               Ink::plain, "    ");
    } else if (shown == most_shown_of_a_topic + 1) {
      page.add("  ").paragraph(
          fmt::format("and {} more, in attention.txt", all - most_shown_of_a_topic), Ink::faint);
    }
  }
}

void add_outputs(Page& page, const grading::Request& request, const grading::GradingRun& session) {
  const grading::GradingFolder& out = request.out;
  const auto add = [&](const fs::path& file, std::string_view what) {
    page.add("  ").add(file.string(), Ink::bold).add(": ").paragraph(what);
  };
  page.gap();
  add(out.gradebook(), "a row for each student");
  if (const std::string entered = session.roster_summary(); !entered.empty()) {
    add(out.filled_roster(), "to upload, with " + entered);
  }
  add(out.class_page(), "an overview of the class");
  add(out.feedback(), "a page for each student");
  if (fs::exists(out.moodle_feedback())) {
    add(out.moodle_feedback(), "for Moodle's 'Upload multiple feedback files in a zip'");
  }
  if (fs::exists(out.canvas_feedback())) {
    add(out.canvas_feedback(), "for Canvas's 'Re-Upload Submissions'");
  }
  for (const fs::path& file : session.adjustments_files()) {
    add(file, "for your overrides, extensions and penalties");
  }
}

ExitStatus grade(const Arguments& arguments, const Course& course) {
  const grading::Selection selection = grading::select(course, arguments.all("--only"));
  Countdown countdown;
  const grading::Request request = request_in(arguments, countdown);
  if (request.allow_unconfined && request.judges_here && !can_confine()) {
    countdown.say(
        "The compiler is not confined: a submission can #include any file that you can read.");
  }
  if (const std::optional<std::string> task = arguments.value("--task")) {
    const std::size_t left =
        grading::judge_share(selection, request, grading::share_of(request.out, *task));
    return left == 0 ? ExitStatus::success : ExitStatus::not_judged;
  }
  grading::GradingRun session(selection, request);
  const std::vector<grading::Job> jobs = jobs_of(session.students());
  if (arguments.has("--slurm")) {
    countdown.finish();
    return submit(arguments, course, request, jobs);
  }
  const std::size_t judged = session.judge();
  const grading::ClassSummary summary = session.publish();
  countdown.finish();

  Page page(output_terminal());
  page.paragraph(fmt::format("{} ({}), {} with a total. {}: {} judged now, {} earlier.",
                             counted(session.students().size(), "student"),
                             name_of(session.platform()), summary.totals.size(),
                             counted(jobs.size(), "distinct file"), judged, jobs.size() - judged));
  if (request.backend == Backend::sim) {
    page.paragraph(fmt::format("{} A rung that asks for speed alone earns nothing.",
                               grading::simulator_notice),
                   Ink::yellow);
  }
  add_concerns(page, summary);
  add_outputs(page, request, session);
  show(page.text());
  return summary.count(Topic::not_judged) == 0 ? ExitStatus::success : ExitStatus::not_judged;
}

// Measures and saves the pass marks that this GPU lacks, so that every later run has the same ones.
void measure_missing_marks(const Course& course, const Arguments& arguments) {
  if (backend_in(arguments) == Backend::sim || arguments.has("--slurm") ||
      arguments.has("--task")) {
    return;
  }
  const grading::Gpus gpus = grading::find_gpus("");
  const std::string& gpu = gpus.properties.name;
  CardMarks marks;
  for (const Exercise* exercise : grading::select(course, arguments.all("--only")).exercises) {
    if (gpus.visible.empty() || !has_guessed_marks(*exercise, gpu)) {
      continue;
    }
    const Progress progress("Measuring pass marks for this GPU");
    const Exercise measured = with_measured_marks(course, *exercise, gpu, true, progress.steps());
    for (const Rung& rung : measured.rungs) {
      if (rung.speed && !rung.speed->on(gpu).provisional) {
        marks[exercise->id()][rung.name] = rung.speed->on(gpu).percent;
      }
    }
  }
  if (marks.empty()) {
    return;
  }
  try {
    save_calibration(course, gpu, marks);
    say(fmt::format("The course had no pass marks for the {}. Those of {} are now in {}.", gpu,
                    counted(marks.size(), "exercise"), calibration_file(course).string()));
  } catch (const Error& failure) {
    say(fmt::format(
        "The pass marks for the {} are still provisional, so nobody fails for being slow: {}.", gpu,
        failure.what()));
  }
}

ExitStatus run(const Arguments& arguments) {
  measure_missing_marks(open_course(arguments), arguments);
  const Course course = open_course(arguments);
  try {
    return grade(arguments, course);
  } catch (const std::exception& failure) {
    std::error_code unknown;
    if (fs::space(arguments.values.at("--out").back(), unknown).available < nearly_full_bytes ||
        std::string_view(failure.what()).starts_with("cannot write")) {
      throw Error(
          as_sentence(failure.what()) +
          " Nothing is lost. Fix that and run the same command again, and it goes on from here.");
    }
    throw;
  }
}

const Registration registration(
    {.name = "grade",
     .group = Group::teaching,
     .summary = "Grade a whole class, and fill in the gradebook",
     .options =
         {{.name = "SUBMISSIONS",
           .help = "A folder with a folder for each student, the zip from Canvas, Moodle or "
                   "Gradescope, or the state folder of `labrun host`",
           .required = true},
          {.name = "--out",
           .value = "DIR",
           .help = "The folder for the grades; a second run reuses the results in it",
           .required = true},
          only_option(),
          {.name = "--backend",
           .value = "auto|gpu|sim",
           .help = "Where to run; auto and gpu need a GPU, and sim grades without measuring speed",
           .choices = {"auto", "gpu", "sim"}},
          {.name = "--roster",
           .value = "FILE",
           .help = "A Canvas gradebook or Moodle worksheet to fill in; later runs remember it"},
          {.name = "--column", .value = "TITLE", .help = "The roster's column for these grades"},
          {.name = "--scale", .help = "Scale the totals to the maximum that the roster gives"},
          {.name = "--replace-marks",
           .help = "Also replace grades and comments that labrun did not write"},
          {.name = "--adjustments",
           .value = "FILE",
           .help = "A second file of decisions, used with DIR/adjustments.yaml; later runs "
                   "remember it"},
          {.name = "--hide-names",
           .help = "Leave names out of the class page, so that students may see it"},
          {.name = "--seed",
           .value = "N",
           .help = "The seed for everyone's inputs; by default a random one, which later runs "
                   "remember"},
          {.name = "--jobs",
           .value = "N",
           .help = "How many files to judge at once; by default, one for each core"},
          unconfined_option(),
          {.name = "--slurm",
           .help = "Grade on a Slurm cluster: submit the jobs, and do not wait for them"},
          {.name = "--tasks", .value = "N", .help = "How many tasks the Slurm job array has"},
          {.name = "--sbatch",
           .value = "OPTION",
           .help = "An option to pass to sbatch, as in --sbatch=--partition=gpu",
           .repeats = true},
          {.name = "--task",
           .value = "I/N",
           .help = "Run one task of the job array; only --slurm needs to give this"}},
     .run = run});

}  // namespace
}  // namespace labrun::grade_command
