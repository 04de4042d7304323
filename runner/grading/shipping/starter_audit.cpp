#include "grading/shipping/starter_audit.h"

#include <fmt/core.h>

#include <map>

#include "execute/tool.h"
#include "grading/intake/copies.h"
#include "grading/intake/sorter.h"
#include "support/files.h"

namespace labrun::grading {
namespace {

void refuse_if_any(const std::string& faults) {
  if (!faults.empty()) {
    throw Error(faults + "Put the starter back first.");
  }
}

}  // namespace

void require_no_copied_answers(const Course& course) {
  std::string faults;
  for (const Exercise* exercise : course.exercises()) {
    const fs::path starter = course.starter_file(*exercise);
    const Source source = read_source(starter);
    const std::string shape = shape_of(source.text);
    // A worksheet's kernel is given, and a starter may begin on the first rung.
    for (auto rung = exercise->first_paid_rung();
         !exercise->worksheet && rung < exercise->rungs.size(); ++rung) {
      const fs::path solution = course.solution_file(*exercise, exercise->rungs[rung]);
      const bool may_start_here = rung == 0 && exercise->rungs.size() > 1;
      if (may_start_here || !fs::exists(solution)) {
        continue;
      }
      const Source solved = read_source(solution);
      if (shape_of(solved.text) == shape && has_the_headers_of(source, solved)) {
        faults += fmt::format("{} holds the solution in place of the starter. ", starter.string());
        break;
      }
    }
  }
  refuse_if_any(faults);
}

std::vector<std::string> starters_that_solve_others(const Course& course) {
  const std::vector<const Exercise*> exercises = course.exercises();
  std::map<std::string, const Exercise*> solved;
  for (const Exercise* exercise : exercises) {
    const fs::path solution = course.solution_file(*exercise, exercise->rungs.back());
    if (!exercise->worksheet && fs::exists(solution)) {
      solved[shape_of(read_file(solution))] = exercise;
    }
  }
  std::vector<std::string> remarks;
  for (const Exercise* exercise : exercises) {
    const auto other = solved.find(shape_of(read_file(course.starter_file(*exercise))));
    if (other != solved.end() && other->second != exercise) {
      remarks.push_back(
          fmt::format("{} starts from the solution of {}. If a student hands in a copy of that "
                      "starter, `grade` asks you about it.",
                      exercise->id(), other->second->id()));
    }
  }
  return remarks;
}

std::vector<std::string> judge_starters(const Course& course, const ProgressReport& progress) {
  const Selection selection = select(course, {});
  const RecordKeys keys(selection, {.seed = 1});
  const TemporaryFolder scratch;
  const JudgeQueue queue{
      course, keys, scratch.folder(), {scratch.folder() / "records"}, default_workers(), progress};
  std::vector<Job> jobs;
  for (const Exercise* exercise : selection.exercises) {
    if (exercise->worksheet || keys.standard(exercise->id()).problem.gpu_only) {
      continue;
    }
    const Job& job = jobs.emplace_back(Job{exercise->id(), exercise->id()});
    const Source starter = read_source(course.starter_file(*exercise));
    write_file(kept_code(queue.sources, job.source, *exercise), starter.text);
    for (const Header& header : starter.headers) {
      write_file(queue.sources / job.source / header.name, header.text);
    }
  }
  queue.judge(jobs, {});

  std::string faults;
  std::vector<std::string> remarks;
  for (const Job& job : jobs) {
    const Exercise& exercise = course.exercise(job.exercise);
    const std::string file = course.starter_file(exercise).string();
    const Record record = queue.records.load(keys.key(job.exercise, job.source)).value_or(Record());
    if (record.standing == Standing::not_judged) {
      throw Error("{} could not be judged, and so is not handed out: {}", file, record.trouble);
    }
    if (const int points = record.result.points; points > 0) {
      const std::string earns =
          fmt::format("{} earns {} of {} points as it is.", file, points, exercise.max_points());
      if (points == exercise.max_points() ||
          points > exercise.rungs[exercise.first_paid_rung()].points) {
        faults += earns + " ";
      }
      remarks.push_back(earns);
    }
  }
  refuse_if_any(faults);
  return remarks;
}

}  // namespace labrun::grading
