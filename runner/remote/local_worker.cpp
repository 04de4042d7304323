#include "remote/local_worker.h"

#include <random>

#include "compile/confinement.h"
#include "course/sizes.h"
#include "execute/card_queries.h"
#include "execute/check_runner.h"
#include "execute/pass_marks.h"
#include "execute/tool.h"
#include "judge/judge.h"
#include "remote/standards.h"
#include "support/files.h"
#include "support/json_fields.h"
#include "support/wording.h"
#include "workspace/projects.h"

namespace labrun::remote {

// A request, with what only this machine knows, for the pool's process.
struct WorkOrder {
  std::string course;
  std::string no_gpu;
  GpuSeats seats;
  std::string request;
};

static void fields(JsonFields& json, WorkOrder& order) {
  json.field("course", order.course);
  json.field("no_gpu", order.no_gpu);
  json.field("lock_file", order.seats.lock_file);
  json.field("gpus", order.seats.gpus);
  json.field("request", order.request);
}

namespace {

// A student's own project, laid out in the folder as in a workspace.
Exercise sent_project(const Request& request, const fs::path& folder) {
  Exercise project = project_in(Workspace{folder}, "sent");
  for (const auto& [name, text] : request.project) {
    write_file(project.project / fs::path(name).filename(), text);
  }
  return project;
}

Source source_in(const Request& request, const Exercise& exercise) {
  require_sources(request.sources);
  Source source{exercise.file().filename(), request.sources.at("")};
  for (const auto& [name, text] : request.sources) {
    if (!name.empty()) {
      source.headers.push_back({name, text});
    }
  }
  return source;
}

Answer judge_file(const WorkOrder& order, const Request& request, const Course& course,
                  const Exercise& exercise, const StepReport& report) {
  CheckRequest check{.source = source_in(request, exercise),
                     .problem = load_problem(exercise),
                     .seed = request.seed.value_or(std::random_device()()),
                     .backend = order.no_gpu.empty() ? Backend::gpu : Backend::sim,
                     .speed_marks = exercise.speed_marks(),
                     .seats = order.seats};
  // Saved arrays stay on the near side, whose simulator has checked them.
  std::erase_if(check.problem.named_cases,
                [](const NamedCase& named) { return named.has_files(); });
  if (!request.sizes.empty()) {
    check.only_case = parse_case(check.problem, request.sizes);
  }
  const Observation seen = run_check(check, report);
  Result result = judge_here(course, exercise, check, seen, report);
  result.exercise = request.exercise;
  result.worksheet.clear();  // It holds the answers, and the near side has the notebook.
  if (!order.no_gpu.empty() && !seen.not_run) {
    result.no_gpu = "the far side uses no GPU: " + order.no_gpu;
  }
  return {.result = std::move(result),
          .is_settled = (seen.not_judged.empty() || seen.not_run) && !seen.untimed_by_machine};
}

Answer answer_here(const WorkOrder& order, const StepReport& report) {
  const Request request = request_in(order.request);
  const Course course = load_course(order.course);
  Standards own;
  for (const auto& [id, standard] : request.standards) {
    if (const Exercise* const exercise = course.find_exercise(id)) {
      own[id] = standard_of(*exercise);
    }
  }
  if (std::string mismatch = mismatch_of(request, course, own); !mismatch.empty()) {
    return {.refusal = std::move(mismatch)};
  }
  switch (request.ask) {
    case Ask::greeting:
      return {.machine = machine_name(), .confined = can_confine()};
    case Ask::roofs:
      return {.roofs = measure_roofs(tour_card(Backend::gpu).device)};
    case Ask::check:
    case Ask::trial:
      if (!request.project.empty()) {
        const TemporaryFolder scratch;
        return judge_file(order, request, course, sent_project(request, scratch.folder()), report);
      }
      return judge_file(order, request, course, course.exercise(request.exercise), report);
    default:
      return {.refusal = "It is not a class's host. Join one with the link from your instructor."};
  }
}

const WorkerJob<std::string, std::string> request_job(
    "answer a request", [](const std::string& order, const StepReport& report) {
      try {
        return line_of(
            Reply{.answer = answer_here(value_in<WorkOrder>(parse_json(order)).value(), report)});
      } catch (const Error& failure) {
        return line_of(Reply{.answer = Answer{.refusal = as_sentence(failure.what())}});
      }
    });

}  // namespace

Result judge_here(const Course& course, const Exercise& exercise, const CheckRequest& request,
                  const Observation& seen, const StepReport& report, const Notebook& notebook) {
  const bool works_in_starter = fs::exists(Workspace{course.labs_folder()}.history_file()) ||
                                request.source.path == course.starter_file(exercise);
  const auto announce = [&](const std::string&) {
    if (report) {
      report("timing the course's solutions on this GPU, once");
    }
  };
  return judge(
      seen.timing && !request.only_case
          ? with_measured_marks(course, exercise, seen.device.name, !works_in_starter, announce)
          : exercise,
      request.problem, seen, request.only_case ? Coverage::one_case : Coverage::all_cases,
      notebook);
}

LocalWorker::LocalWorker(fs::path course, Tour card, GpuSeats seats)
    : FarSide(machine_name()),
      course_(std::move(course)),
      card_(std::move(card)),
      seats_(std::move(seats)) {}

Answer LocalWorker::ask(const Request& request, const StepReport& report) {
  const WorkOrder order{course_, card_.no_gpu, seats_, line_of(request)};
  try {
    Answer answer = reply_in(pool_.run(request_job, compact_text(json_of(order)), report))
                        .value()
                        .answer.value();
    if (request.ask == Ask::greeting) {
      answer.card = card_;
    }
    return answer;
  } catch (const Error& loss) {
    throw Away(loss.what());
  }
}

}  // namespace labrun::remote
