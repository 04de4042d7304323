#include "practice/standing.h"

#include <algorithm>

#include "compile/source.h"
#include "judge/judge.h"
#include "support/error.h"
#include "workspace/digest.h"
#include "workspace/recordings.h"

namespace labrun {
namespace {

void remember(const Workspace& workspace, const Bookmark& bookmark) {
  try {
    write_bookmark(workspace, bookmark);
  } catch (const Error&) {
    return;
  }
}

bool has_entries(const WorksheetRow& row) {
  return !row.flops.written.empty() || !row.bytes.written.empty() || row.predicted;
}

// A worksheet's kernel is given, so the notebook alone decides its points, as it does for `grade`.
// What the notebook earns now takes the place of the worksheet's checks.
void rejudge_worksheet(std::vector<Attempt>& history, const Exercise& exercise,
                       const Notebook& notebook, const Workspace& workspace) {
  const Result result = judge(exercise, load_problem(exercise), {}, Coverage::all_cases, notebook);
  const auto is_own = [&](const Attempt& attempt) { return attempt.exercise == result.exercise; };
  if (std::erase_if(history, is_own) > 0 || std::ranges::any_of(result.worksheet, has_entries)) {
    Attempt attempt = attempt_of(result);
    attempt.digest = digest_of_file(workspace.file_of(exercise));
    history.insert(history.begin(), attempt);
  }
}

}  // namespace

std::string digest_of_file(const std::filesystem::path& file) {
  try {
    return digest_of(texts_of(read_source(file)));
  } catch (const Error&) {
    return "";
  }
}

CurrentDigest digests_in(const Workspace& workspace) {
  return [=](const Exercise& exercise) { return digest_of_file(workspace.file_of(exercise)); };
}

Scoreboard scoreboard_of(const Course& course, const Workspace& workspace) {
  std::vector<Attempt> history = read_history(workspace.history_file());
  std::map<const Lab*, Notebook> notebooks;
  for (const Lab& lab : course.labs) {
    const Notebook& notebook = notebooks[&lab] = Notebook::load(workspace.notebook_file(lab.id));
    for (const Exercise& exercise : lab.exercises) {
      if (exercise.worksheet) {
        rejudge_worksheet(history, exercise, notebook, workspace);
      }
    }
  }
  Scoreboard board = score(course, history, digests_in(workspace));
  const Recordings recordings(course);
  board.recorded_on = recordings.device();
  for (LabScore& lab : board.labs) {
    lab.credit = credit_of(course, *lab.lab, notebooks[lab.lab]);
    for (ExerciseScore& score : lab.exercises) {
      const Exercise& exercise = *score.exercise;
      score.prediction = notebooks[lab.lab].prediction(exercise);
      const Rung* const rung = highest_rung(exercise, score.rungs);
      if (const TimedKernel* kernel = rung == nullptr ? nullptr : recordings.of(exercise, *rung)) {
        score.recorded = kernel->percent_of_baseline;
      }
    }
  }
  return board;
}

const Exercise& current_exercise(const Course& course, const Workspace& workspace) {
  if (const Exercise* marked = course.find_exercise(read_bookmark(workspace).exercise)) {
    return *marked;
  }
  const Exercise* const first = scoreboard_of(course, workspace).next_after(nullptr);
  return first != nullptr ? *first : course.labs.back().exercises.back();
}

void make_current(const Workspace& workspace, const Exercise& exercise) {
  if (Bookmark bookmark = read_bookmark(workspace); bookmark.exercise != exercise.id()) {
    bookmark.exercise = exercise.id();
    remember(workspace, bookmark);
  }
}

std::size_t reveal_hint(const Workspace& workspace, const Exercise& exercise, std::size_t hints) {
  Bookmark bookmark = read_bookmark(workspace);
  bookmark.exercise = exercise.id();
  std::size_t& shown = bookmark.hints[exercise.id()];
  shown = std::min(shown + 1, hints);
  remember(workspace, bookmark);
  return shown;
}

bool has_ever_passed(const Workspace& workspace, const Exercise& exercise) {
  return std::ranges::any_of(read_history(workspace.history_file()), [&](const Attempt& attempt) {
    return attempt.exercise == exercise.id() && attempt.verdict == Verdict::passed;
  });
}

bool has_been_timed(const Workspace& workspace, const Exercise& exercise) {
  return std::ranges::any_of(read_history(workspace.history_file()), [&](const Attempt& attempt) {
    return attempt.exercise == exercise.id() && attempt.speed;
  });
}

}  // namespace labrun
