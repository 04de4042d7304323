// The whole course at a glance: the list of exercises, and the scoreboard.
#include <fmt/core.h>

#include <algorithm>

#include "report/render.h"
#include "report/text.h"
#include "support/lists.h"
#include "support/wording.h"
#include "workspace/recordings.h"

namespace labrun {
namespace {

constexpr std::size_t widest_bar = 40;

std::size_t name_width(const Lab& lab) {
  return largest_of(mapped(lab.exercises, &Exercise::name), width_of) + 2;
}

Page& add_lab_heading(Page& page, const Lab& lab) {
  return page.add(fmt::format("{} · {}", lab.id, lab.title), Ink::bold);
}

void add_credit(Page& page, const Credit& credit) {
  std::string text = credit.questions > 0 ? in_words(credit) : "";
  if (credit.predictions_asked > 0) {
    text += fmt::format("{}{} of {} made", text.empty() ? "" : " · ", credit.predictions_made,
                        counted(credit.predictions_asked, "prediction"));
  }
  if (!text.empty()) {
    page.add("  Notebook: ").paragraph(text);
  }
  for (const std::string& mistake : credit.mistakes) {
    page.add("  ").paragraph(mistake, Ink::yellow);
  }
}

void add_exercises(Page& page, const LabScore& lab) {
  const std::size_t most_rungs =
      largest_of(lab.lab->exercises, [](const Exercise& one) { return one.rungs.size(); });
  for (const ExerciseScore& score : lab.exercises) {
    page.add("  ").add(padded(score.exercise->name, name_width(*lab.lab)));
    for (const RungState state : score.rungs) {
      add_sign(page, state);
    }
    const std::size_t rungs = score.exercise->rungs.size();
    page.add(repeated("·", rungs - score.rungs.size()), Ink::faint);
    page.add(repeated(" ", most_rungs - rungs));
    page.add(score.exercise->is_project()
                 ? "  "
                 : fmt::format(" {:>3}/{:<3} ", score.points.proven(), score.points.most));
    const Ink unchecked = score.stale ? Ink::yellow : Ink::faint;
    page.paragraph(in_words(score), score.verdict ? Ink::plain : unchecked);
  }
}

void add_bar(Page& page, std::string_view label, std::optional<double> percent, double scale,
             Ink ink) {
  constexpr std::string_view no_figure = "not timed";
  page.add(padded(label, 9), Ink::faint);
  const std::size_t width = std::min(widest_bar, page.room() - no_figure.size() - 1);
  page.add(bar(percent.value_or(0) / scale, width), percent ? ink : Ink::faint).add(" ");
  page.add(percent ? figure(*percent) + "%" : no_figure, percent ? Ink::plain : Ink::faint);
  page.end_line();
}

// Each arithmetic has a baseline of its own, and so a heading of its own.
void add_ladder(Page& page, const LabScore& lab) {
  double scale = 1;
  for (const LadderStep& step : lab.lab->ladder) {
    const ExerciseScore& score = lab.of(step);
    scale = std::max({scale, step.lecture.value_or(0),
                      score.best_speed ? score.best_speed->percent() : score.recorded.value_or(0)});
  }
  const std::string margin = repeated(" ", 2 + name_width(*lab.lab));
  for (std::size_t index = 0; index < lab.ladder_work.size(); ++index) {
    const std::string& arithmetic = lab.ladder_work[index].arithmetic;
    if (index == 0 || arithmetic != lab.ladder_work[index - 1].arithmetic) {
      page.gap().add("  ").paragraph(
          fmt::format("The ladder, in % of {}'s speed{}", baseline_in_words(lab.ladder_baseline),
                      lab.mixes_arithmetic() ? " with " + arithmetic : ""),
          Ink::bold);
    }
    const LadderStep& step = lab.lab->ladder[index];
    const ExerciseScore& score = lab.of(step);
    const std::optional<Timing>& speed = score.best_speed;
    page.add("  ").add(padded(step.exercise, name_width(*lab.lab)));
    add_bar(page, "you", speed ? std::optional(speed->percent()) : std::nullopt, scale, Ink::green);
    if (!speed && score.recorded) {
      add_bar(page.add(margin), "recorded", score.recorded, scale, Ink::plain);
    }
    if (step.lecture) {
      add_bar(page.add(margin), "lecture", step.lecture, scale, Ink::plain);
    }
  }
}

// What the total leaves out, and what the figures beside it are.
void add_footnotes(Page& page, const Scoreboard& board) {
  std::uint64_t stale = 0;
  bool shows_recording = false;
  for (const LabScore& lab : board.labs) {
    for (const ExerciseScore& score : lab.exercises) {
      stale += score.stale && !score.exercise->is_project() ? 1U : 0U;
      shows_recording |=
          score.recorded && !score.best_speed && (score.prediction || score.exercise->on_ladder);
    }
  }
  if (stale > 0) {
    page.paragraph(
        fmt::format("This total leaves out {} that you have edited and not checked again.",
                    counted(stale, "file")),
        Ink::yellow);
  }
  if (shows_recording) {
    page.paragraph(fmt::format("A recorded speed is not yours. It is the speed of the course's "
                               "solution for the same rung, measured on {}.",
                               board.recorded_on),
                   Ink::faint);
  }
  if (board.points.pending + board.points.need_gpu > 0) {
    page.paragraph(
        fmt::format(
            "~ means that a rung's speed was not measured. Its points are proven if the "
            "simulator's counts show the technique, and pending if only the speed could show it. ? "
            "means that the simulator could not confirm the rung, so its points are pending. {}",
            board.has_joined ? way_when_joined : ways_to_measure),
        Ink::faint);
  }
}

}  // namespace

std::string in_words(const ExerciseScore& score) {
  if (score.needs_gpu) {
    return "only a GPU can judge it";
  }
  if (score.stale) {
    return "stale: edited since its last check";
  }
  if (!score.verdict) {
    return "not checked yet";
  }
  if (score.verdict == Verdict::failed) {
    return "not correct yet";
  }
  std::string standing = "correct, but no rung is passed yet";
  for (std::size_t index = 0; index < score.rungs.size(); ++index) {
    const RungState state = score.rungs[index];
    if (state != RungState::failed) {
      standing = score.exercise->rungs[index].name +
                 (is_pending(state) ? fmt::format(" ({})", name_of(state)) : "");
    }
  }
  if (score.best_speed) {
    return standing + " · " + in_words(*score.best_speed);
  }
  if (score.prediction && score.recorded) {
    return fmt::format("{} · predicted {}%, recorded {}%", standing, figure(*score.prediction),
                       figure(*score.recorded));
  }
  return standing;
}

std::string in_words(const Credit& credit) {
  const std::string questions = counted(credit.questions, "question");
  return credit.unmarked > 0 ? fmt::format("{} of {} answered", credit.answered, questions)
                             : fmt::format("{} of {} right", credit.right, questions);
}

std::string render_list(const Course& course, const Terminal& terminal) {
  Page page(terminal);
  for (const Lab& lab : course.labs) {
    add_lab_heading(page.gap(), lab).end_line();
    for (const Exercise& exercise : lab.exercises) {
      const std::vector<std::string> rungs = mapped(exercise.rungs, &Rung::name);
      page.add("  ").add(padded(exercise.id(), lab.id.size() + 1 + name_width(lab)));
      if (exercise.is_project()) {
        page.paragraph(exercise.title);
        continue;
      }
      page.paragraph(fmt::format("{} ({}{})", exercise.title,
                                 counted(exercise.max_points(), "point"),
                                 rungs.size() > 1 ? ": " + listed(rungs, "and") : ""));
    }
  }
  return page.text();
}

std::string render_score(const Scoreboard& board, const Terminal& terminal) {
  Page page(terminal);
  bool after_folded = false;
  for (const LabScore& lab : board.labs) {
    const bool folded =
        lab.lab->track && std::ranges::none_of(lab.exercises, [](const auto& score) {
          return score.verdict || score.stale;
        });
    add_lab_heading(folded && after_folded ? page : page.gap(), *lab.lab).add("   ");
    after_folded = folded;
    if (folded) {
      page.paragraph(counted(lab.exercises.size(), "exercise") + ", not begun", Ink::faint);
      continue;
    }
    page.paragraph(lab.lab->holds_projects()
                       ? "not for points"
                       : (lab.is_complete() ? "complete: " : "") + in_words(lab.points));
    add_exercises(page, lab);
    add_credit(page, lab.credit);
    if (!lab.lab->ladder.empty()) {
      add_ladder(page, lab);
    }
  }
  page.gap().paragraph(fmt::format("In all, {}.", in_words(board.points)), Ink::bold);
  add_footnotes(page, board);
  return page.text();
}

}  // namespace labrun
