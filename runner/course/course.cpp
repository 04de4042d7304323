#include "course/course.h"

#include <algorithm>
#include <cctype>

#include "course/project_files.h"
#include "support/error.h"
#include "support/lists.h"
#include "support/wording.h"

namespace labrun {
namespace {

// " a100 sxm4 " for "A100-SXM4", so that a search finds whole words only.
std::string as_words(std::string_view name) {
  std::string words = " ";
  for (const char character : name) {
    const auto code = static_cast<unsigned char>(character);
    words += std::isalnum(code) != 0 ? static_cast<char>(std::tolower(code)) : ' ';
  }
  return words + " ";
}

}  // namespace

PassMark SpeedMarks::on(std::string_view gpu) const {
  PassMark mark{cautious, true};
  std::size_t longest = 0;
  for (const auto& [model, percent] : by_model) {
    if (model.size() > longest && as_words(gpu).find(as_words(model)) != std::string::npos) {
      longest = model.size();
      mark = {percent, false};
    }
  }
  return mark;
}

int Exercise::max_points() const {
  int total = 0;
  for (const Rung& rung : rungs) {
    total += rung.points;
  }
  return total;
}

std::size_t Exercise::first_paid_rung() const {
  return static_cast<std::size_t>(
      std::ranges::find_if(rungs, [](const Rung& rung) { return rung.points > 0; }) -
      rungs.begin());
}

std::vector<SpeedMarks> Exercise::speed_marks() const {
  std::vector<SpeedMarks> marks;
  for (const Rung& rung : rungs) {
    if (rung.speed) {
      marks.push_back(*rung.speed);
    }
  }
  return marks;
}

bool Exercise::asks_prediction() const {
  return !worksheet && (on_ladder || std::ranges::any_of(rungs, [](const Rung& rung) {
                          return rung.speed.has_value();
                        }));
}

std::filesystem::path Course::starter_file(const Exercise& exercise) const {
  return exercise.is_project() ? exercise.project / project_baseline
                               : labs_folder() / exercise.file();
}

std::filesystem::path Course::lesson_file(const Exercise& exercise) const {
  return exercise.is_project() ? exercise.project / project_notes
                               : labs_folder() / (exercise.id() + ".md");
}

std::filesystem::path Course::solution_file(const Exercise& exercise, const Rung& rung) const {
  const std::string name = exercise.name_below_top(rung);
  return solutions_folder() / (exercise.id() + (name.empty() ? "" : "." + name) + ".cu");
}

std::filesystem::path Course::questions_file(const Lab& lab) const {
  return labs_folder() / lab.id / "questions.yaml";
}

std::filesystem::path Course::answers_file(const Lab& lab) const {
  return solutions_folder() / lab.id / "answers.yaml";
}

std::filesystem::path Course::demo_file(const Lab& lab) const {
  return solutions_folder() / lab.id / "demo.yaml";
}

const Lab* Course::find_lab(std::string_view id) const {
  const auto found = std::ranges::find(labs, id, &Lab::id);
  return found == labs.end() ? nullptr : &*found;
}

const Exercise* Course::find_exercise(std::string_view id) const {
  std::vector<const Exercise*> matches;
  for (const Exercise* exercise : exercises()) {
    if (exercise->id() == id ||
        (exercise->name == id && (matches.empty() || !exercise->is_project()))) {
      matches.push_back(exercise);
    }
  }
  return matches.size() == 1 ? matches.front() : nullptr;
}

const Exercise& Course::exercise(std::string_view id) const {
  const Exercise* const found = find_exercise(id);
  if (found == nullptr) {
    throw Error("there is no exercise '{}'.{}", id,
                suggestion(id, exercise_ids(), " `labrun list` shows them all."));
  }
  return *found;
}

std::vector<const Exercise*> Course::exercises() const {
  std::vector<const Exercise*> all;
  for (const Lab& lab : labs) {
    for (const Exercise& exercise : lab.exercises) {
      all.push_back(&exercise);
    }
  }
  return all;
}

std::vector<std::string> Course::exercise_ids() const {
  return mapped(exercises(), &Exercise::id);
}

}  // namespace labrun
