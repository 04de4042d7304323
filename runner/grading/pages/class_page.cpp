// The class at a glance: who needs help, and with what.
#include <algorithm>
#include <array>
#include <functional>
#include <tuple>
#include <utility>

#include "grading/pages/pages.h"
#include "support/lists.h"
#include "support/wording.h"

namespace labrun::grading {
namespace {

constexpr std::size_t places_on_a_board = 10;
constexpr std::size_t most_exercises_named = 4;
constexpr std::size_t bands = 10;

void add_board(const Element& page, const std::string& title, std::string_view unit,
               std::vector<Placing> placings) {
  std::erase_if(placings, [](const Placing& placing) { return placing.score <= 0; });
  if (placings.empty()) {
    return;
  }
  std::ranges::stable_sort(placings, std::greater(), &Placing::score);
  const Element board = page.add("board");
  board.set("title", title).set("unit", unit);
  // All who tie for the last place have it.
  const double lowest = placings[std::min(placings.size(), places_on_a_board) - 1].score;
  for (const Placing& placing : placings) {
    if (placing.score >= lowest) {
      const auto first_equal = std::ranges::find(placings, placing.score, &Placing::score);
      board.add("placing")
          .set("rank", static_cast<double>(first_equal - placings.begin() + 1))
          .set("name", placing.name)
          .set("score", placing.score);
    }
  }
}

void add_totals(const Element& page, const ClassSummary& summary) {
  std::vector<double> totals = mapped(summary.totals, &Placing::score);
  if (totals.empty() || summary.most <= 0) {
    return;
  }
  std::ranges::sort(totals);
  page.set("median", (totals[totals.size() / 2] + totals[(totals.size() - 1) / 2]) / 2);
  std::array<int, bands> counts{};
  for (const double total : totals) {
    ++counts.at(std::min(bands - 1, static_cast<std::size_t>(total * bands / summary.most)));
  }
  for (std::size_t band = 0; band < bands; ++band) {
    page.add("band")
        .set("from", static_cast<double>(100 * band) / bands)
        .set("students", counts.at(band))
        .set("height", 100.0 * counts.at(band) / std::ranges::max(counts));
  }
}

void add_students(const Element& page, std::vector<StudentSummary> students) {
  std::ranges::stable_sort(students, {}, &StudentSummary::total);
  for (const StudentSummary& student : students) {
    const Element row = page.add("student");
    row.set("name", student.label)
        .set("page", student.page)
        .set("total", student.total ? points_text(*student.total) : "")
        .set("late", student.lateness);
    for (const auto& [fault, exercises] : student.faults) {
      row.add("fault")
          .set("what", fault)
          .set("where", exercises.size() > most_exercises_named
                            ? counted(exercises.size(), "exercise")
                            : listed(exercises, "and"));
    }
  }
}

void add_mistakes(const Element& page, const ClassSummary& summary, bool with_examples) {
  std::vector<std::tuple<const Mistake*, const Exercise*, FindingKind>> all;
  for (const ExerciseSummary& exercise : summary.exercises) {
    for (const auto& [kind, mistake] : exercise.mistakes) {
      all.emplace_back(&mistake, exercise.exercise, kind);
    }
  }
  std::ranges::stable_sort(all, {},
                           [](const auto& entry) { return -std::get<0>(entry)->students; });
  for (const auto& [mistake, exercise, kind] : all) {
    page.add("mistake")
        .set("students", mistake->students)
        .set("exercise", exercise->id())
        .set("kind", in_words(kind))
        .set("severity", severity_of(kind))
        .set("example", with_examples ? mistake->example : "");
  }
}

void add_exercise(const Element& page, const ExerciseSummary& exercise) {
  const Element section = page.add("exercise");
  section.set("id", exercise.exercise->id())
      .set("wrong", exercise.not_correct)
      .set("missing", exercise.missing)
      .set("open", exercise.unscored)
      .set("overridden", exercise.overridden);
  for (std::size_t rung = 0; rung < exercise.passed.size(); ++rung) {
    section.add("rung")
        .set("name", exercise.exercise->rungs[rung].name)
        .set("passed", exercise.passed[rung])
        .set("pending", exercise.pending[rung]);
  }
  add_board(page, exercise.exercise->id(),
            "% of " + std::string(baseline_in_words(exercise.baseline)), exercise.speeds);
}

void add_concerns(const Element& page, const ClassSummary& summary) {
  std::optional<Concern::Topic> topic;
  Element list = page;
  for (const Concern& concern : summary.sorted_concerns()) {
    if (std::exchange(topic, concern.topic) != concern.topic) {
      list = page.add("topic");
      list.set("heading", heading_of(concern.topic))
          .set("urgent", concern.topic <= Concern::Topic::reference ? "yes" : "");
    }
    list.add("concern").set("who", concern.who).set("text", concern.text);
  }
}

}  // namespace

std::string class_page(const ClassSummary& summary, const Grader& grader, bool hide_names) {
  const Document document;
  const Element page = document.root();
  describe_run(page, grader);
  page.set("students", static_cast<double>(summary.students.size()))
      .set("late", summary.late)
      .set("most", summary.most)
      .set("open", static_cast<double>(summary.students.size() - summary.totals.size()));
  add_totals(page, summary);
  add_mistakes(page, summary, !hide_names);
  add_board(page, "Total", " points", summary.totals);
  for (const ExerciseSummary& exercise : summary.exercises) {
    add_exercise(page, exercise);
  }
  if (!hide_names) {
    add_students(page, summary.students);
    add_concerns(page, summary);
  }
  return document.render("class.xsl");
}

}  // namespace labrun::grading
