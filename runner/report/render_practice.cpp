#include "report/render_practice.h"

#include <fmt/core.h>

#include <algorithm>

#include "report/markdown.h"
#include "report/render.h"
#include "report/text.h"
#include "support/lines.h"
#include "support/lists.h"
#include "support/wording.h"
#include "workspace/recordings.h"

namespace labrun {
namespace {

constexpr std::size_t progress_width = 16;
constexpr std::size_t command_width = 20;

void add_command(Page& page, std::string_view command, std::string_view purpose,
                 std::size_t width = command_width) {
  page.add("  ").add(padded(command, width), Ink::bold).add(" ").paragraph(purpose);
}

void add_labs(Page& page, const Scoreboard& board) {
  const std::size_t width =
      largest_of(board.labs, [](const LabScore& lab) { return lab.lab->id.size(); });
  for (const LabScore& lab : board.labs) {
    const auto done = std::ranges::count_if(lab.exercises, &ExerciseScore::done);
    const auto aside = std::ranges::count_if(lab.exercises, &ExerciseScore::needs_gpu);
    const auto count = std::ssize(lab.exercises) - aside;
    const double share = count == 0 ? 1 : static_cast<double>(done) / static_cast<double>(count);
    page.add("  ").add(padded(lab.lab->id, width + 2));
    page.add(bar(share, progress_width), done > 0 ? Ink::green : Ink::faint);
    page.add(fmt::format(" {:>2} of {:<2}  ", done, count))
        .paragraph(lab.lab->title +
                   (aside > 0 ? fmt::format(" (and {} for a GPU to judge)", aside) : ""));
  }
}

void add_project_loop(Page& page, const Exercise& project, const std::string& file) {
  page.paragraph(
      fmt::format("The file to make faster is {}. Your notes, its grader and its baseline are in "
                  "the folder {} beside it.",
                  file, project.name));
  const std::string profile = "labrun profile " + project.name;
  const std::size_t width = std::max(command_width, profile.size() + 1);
  add_command(page.gap(), profile, "see what each line costs", width);
  add_command(page, "labrun predict", "say what you will change, and why", width);
  add_command(page, "labrun watch", "check and measure it each time you save", width);
  add_command(page, "labrun worklog " + project.name, "see each version so far", width);
  add_command(page, "labrun next", "go back to the course", width);
}

void add_finish(Page& page, const Scoreboard& board) {
  std::vector<std::string> aside;
  for (const LabScore& lab : board.labs) {
    for (const ExerciseScore& score : lab.exercises) {
      if (score.needs_gpu) {
        aside.push_back(score.exercise->id());
      }
    }
  }
  page.paragraph("You have completed the course.", Ink::bold);
  page.paragraph(aside.empty() ? "You have passed every exercise."
                               : fmt::format("You have passed every exercise that can be judged "
                                             "here. Only a GPU can judge {}.",
                                             listed(aside, "and")));
  if (board.points.pending + board.points.need_gpu > 0) {
    page.gap().paragraph(board.has_joined ? way_when_joined : ways_to_measure);
  }
  add_command(page.gap(), "labrun score", "see your rungs and speeds");
}

void add_what_is_next(Page& page, const Scoreboard& board, const Exercise& current,
                      const std::string& file) {
  const Exercise* const next = board.next_after(&current);
  if (current.is_project()) {
    page.add("You are at ").add(current.id(), Ink::bold);
    page.paragraph(fmt::format(" ({}).", in_words(board.of(current))));
    add_project_loop(page, current, file);
  } else if (board.of(current).is_open()) {
    page.add("You are at ").add(current.id(), Ink::bold).add(": ").paragraph(current.title);
    page.paragraph(current.worksheet
                       ? fmt::format("Its kernel is given, in {}.", file)
                       : fmt::format("Its file is {} ({}).", file, in_words(board.of(current))));
    add_command(page.gap(), "labrun show", "read the lesson");
    if (current.worksheet) {
      add_command(page, "labrun worksheet", "count its FLOPs and bytes");
    } else {
      add_command(page, "labrun watch", "check it each time you save");
    }
    add_command(page, "labrun hint", "get a hint");
  } else if (next != nullptr) {
    page.paragraph(
        board.of(current).needs_gpu
            ? fmt::format("Only a GPU can judge {}, so you can skip it for now.", current.id())
            : fmt::format("You have passed {}.", current.id()));
    add_command(page.gap(), "labrun next", fmt::format("go on to {}: {}", next->id(), next->title));
  } else {
    add_finish(page, board);
  }
}

}  // namespace

std::string render_lesson(const Exercise& exercise, const Lesson& lesson, const std::string& file,
                          const Terminal& terminal) {
  Page page(terminal);
  if (exercise.is_project()) {
    page.paragraph(fmt::format("{} · {}", exercise.id(), exercise.title), Ink::faint);
    add_markdown(page, lesson.text);
    add_project_loop(page.gap(), exercise, file);
    return page.text();
  }
  page.paragraph(fmt::format("{} · {}", exercise.id(), counted(exercise.max_points(), "point")),
                 Ink::faint);
  add_markdown(page, lesson.text);
  page.gap().paragraph(exercise.worksheet
                           ? fmt::format("Read {}, then run `labrun worksheet`.", file)
                           : fmt::format("Edit {0}, then run `labrun check {1}`. Or run `labrun "
                                         "watch`, which checks the file each time you save it.",
                                         file, exercise.id()),
                       Ink::green);
  return page.text();
}

std::string render_hints(const Exercise& exercise, const Lesson& lesson, std::size_t shown,
                         const Terminal& terminal) {
  Page page(terminal);
  if (exercise.is_project()) {
    page.paragraph(fmt::format(
        "A project has no hints, but `labrun profile {}` shows which line costs most, and why.",
        exercise.name));
    return page.text();
  }
  for (std::size_t index = 0; index < shown; ++index) {
    page.gap().paragraph(
        fmt::format("Hint {} of {} for {}", index + 1, lesson.hints.size(), exercise.id()),
        Ink::bold);
    add_markdown(page, lesson.hints[index]);
  }
  page.gap().paragraph(
      shown < lesson.hints.size()
          ? "Try that first. Run `labrun hint` again for the next hint."
          : "There are no more hints. If you are still stuck: labrun solution --insist",
      Ink::faint);
  return page.text();
}

std::string render_status(const Course& course, const Scoreboard& board, const Exercise& current,
                          const std::string& file, const Terminal& terminal) {
  Page page(terminal);
  page.add(course.title, Ink::bold).add(" · ").paragraph(in_words(board.points)).gap();
  add_labs(page, board);
  add_what_is_next(page.gap(), board, current, file);
  for (const LabScore& lab : board.labs) {
    const int open = lab.credit.questions - lab.credit.answered;
    if (open > 0 && lab.is_complete()) {
      add_command(page, "labrun quiz " + lab.lab->id,
                  "answer " + counted(open, "checkpoint question"));
    }
  }
  add_command(page, "labrun --help", "list every command");
  return page.text();
}

std::string render_finish(const Scoreboard& board, const Terminal& terminal) {
  Page page(terminal);
  add_finish(page, board);
  return page.text();
}

std::string render_checkups(const std::vector<DoctorTest>& checkups, const Terminal& terminal) {
  Page page(terminal);
  for (const DoctorTest& checkup : checkups) {
    const RungState flawed =
        checkup.health == Health::broken ? RungState::failed : RungState::unmeasured;
    add_sign(page.add("  "), checkup.health == Health::good ? RungState::passed : flawed);
    page.add(" ").add(padded(checkup.topic, 13)).paragraph(checkup.detail);
  }
  const bool works = std::ranges::count(checkups, Health::broken, &DoctorTest::health) == 0;
  page.gap().paragraph(
      works ? "labrun works here." : "labrun will not work until you fix each line that has a ✗.",
      Ink::bold);
  return page.text();
}

std::string render_code(std::string_view code, const Terminal& terminal) {
  Page page(terminal);
  for (const std::string_view line : lines_of(code)) {
    page.add(line).end_line();
  }
  return page.text();
}

}  // namespace labrun
