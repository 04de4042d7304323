#include "grading/selection.h"

#include <algorithm>
#include <set>

#include "support/error.h"
#include "support/lines.h"
#include "support/wording.h"

namespace labrun::grading {
namespace {

[[noreturn]] void refuse(const Course& course, const std::string& name) {
  std::vector<std::string> known = course.exercise_ids();
  for (const Lab& lab : course.labs) {
    known.push_back(lab.id);
  }
  throw Error("there is no lab or exercise '{}'.{}", name,
              suggestion(name, known, " `labrun list` shows them all."));
}

}  // namespace

bool Selection::has(const Exercise& exercise) const {
  return std::ranges::count(exercises, &exercise) > 0;
}

std::string Selection::title() const {
  return names.empty() ? course->title : course->title + ": " + listed(names, "and");
}

Selection select(const Course& course, const std::vector<std::string>& names) {
  Selection selection{&course};
  std::set<std::string> wanted;
  for (const std::string& typed : names) {
    for (std::string name : split(typed, ',')) {
      name.resize(name.size() - (name.ends_with('/') ? 1 : name.ends_with(".cu") ? 3 : 0));
      const Exercise* const exercise = course.find_exercise(name);
      const bool is_lab = course.find_lab(name) != nullptr;
      if (!is_lab && exercise == nullptr) {
        refuse(course, name);
      }
      wanted.insert(selection.names.emplace_back(is_lab ? name : exercise->id()));
    }
  }
  for (const Lab& lab : course.labs) {
    const bool whole = wanted.empty() || wanted.contains(lab.id);
    const std::size_t before = selection.exercises.size();
    for (const Exercise& exercise : lab.exercises) {
      if (whole || wanted.contains(exercise.id())) {
        selection.exercises.push_back(&exercise);
      }
    }
    if (selection.exercises.size() > before) {
      selection.labs.push_back(&lab);
    }
    if (whole) {
      selection.whole_labs.push_back(&lab);
    }
  }
  return selection;
}

}  // namespace labrun::grading
