#include "grading/intake/file_names.h"

#include <algorithm>
#include <iterator>

#include "grading/formats/names.h"
#include "support/lines.h"

namespace labrun::grading {
namespace {

std::string_view stem_of(std::string_view name) {
  return name.substr(0, name.find('.'));
}

std::string_view without_one_mark(std::string_view stem) {
  const std::size_t bracket = stem.rfind('(');
  const std::size_t number = stem.find_last_of("- ");
  if (stem.ends_with(')') && bracket != std::string_view::npos &&
      is_digits(stem.substr(bracket + 1, stem.size() - bracket - 2))) {
    stem = stem.substr(0, bracket);
  } else if (number != std::string_view::npos &&
             (is_digits(stem.substr(number + 1)) || folded(stem.substr(number + 1)) == "copy")) {
    stem = stem.substr(0, number);
  }
  return stem.substr(0, stem.find_last_not_of(" -") + 1);
}

// Windows hides extensions, so people type one that is there already. Its editors add ".txt".
bool is_cuda_file(std::string_view name) {
  const std::string extension = folded(name.substr(stem_of(name).size()));
  return extension == ".cu" || extension == ".cu.cu" || extension == ".cu.txt";
}

// Whether a folder or an archive above the file is named after the lab.
bool lies_in(const HandedFile& file, const std::string& lab) {
  return std::ranges::any_of(split(file.folder(), '/'), [&](const std::string& folder) {
    return squeezed(stem_of(folder)) == squeezed(lab) ||
           squeezed(stem_of(original_name(folder))) == squeezed(lab);
  });
}

// One letter is wrong, missing or extra, or some are swapped. A looser likeness would hold up the
// total of everyone who has a scratch file.
bool is_a_slip_for(std::string typed, std::string wanted) {
  std::ranges::sort(typed);
  std::ranges::sort(wanted);
  std::string odd;
  std::ranges::set_symmetric_difference(typed, wanted, std::back_inserter(odd));
  return odd.size() <= 2;
}

// Keeps those that pass, unless none does.
template <typename Item, typename Test>
void prefer(std::vector<Item>& items, const Test& passes) {
  if (std::ranges::any_of(items, passes)) {
    std::erase_if(items, [&](const Item& item) { return !passes(item); });
  }
}

}  // namespace

std::string original_name(std::string_view name) {
  std::string_view stem = stem_of(name);
  const std::string_view extension = name.substr(stem.size());
  while (without_one_mark(stem) != stem) {
    stem = without_one_mark(stem);
  }
  return std::string(stem).append(extension);
}

FileNames::FileNames(const Selection& selection) : selection_(&selection) {
  for (const Exercise* exercise : selection.course->exercises()) {
    by_name_[squeezed(exercise->name)].push_back(exercise);
    by_name_[squeezed(exercise->id())].push_back(exercise);
  }
  for (const auto& entry :
       std::filesystem::recursive_directory_iterator(selection.course->labs_folder())) {
    if (entry.is_regular_file() && entry.path().extension() != ".cu") {
      given_names_.insert(entry.path().filename().string());
    }
  }
  for (const Exercise* exercise : selection.exercises) {
    selected_names_.push_back(squeezed(exercise->name));
  }
}

std::vector<const Exercise*> FileNames::exercises_of(const HandedFile& file) const {
  std::vector<const Exercise*> exercises;
  std::string_view stem = stem_of(file.name());
  // One mark at a time, since an exercise's own name may end like one.
  for (bool more = is_cuda_file(file.name()); more && exercises.empty();) {
    if (const auto found = by_name_.find(squeezed(stem)); found != by_name_.end()) {
      exercises = found->second;
    }
    more = without_one_mark(stem) != stem;
    stem = without_one_mark(stem);
  }
  prefer(exercises, [&](const Exercise* exercise) { return lies_in(file, exercise->lab); });
  prefer(exercises, [&](const Exercise* exercise) { return selection_->has(*exercise); });
  return exercises;
}

std::vector<const Lab*> FileNames::labs_of_notebook(const HandedFile& file) const {
  std::vector<const Lab*> labs;
  const std::string name = folded(original_name(file.name()));
  const std::string stem = squeezed(stem_of(name));
  const std::string extension = name.substr(stem_of(name).size());
  for (const Lab& lab : selection_->course->labs) {
    const std::string id = squeezed(lab.id);
    if ((extension == ".txt" || extension == ".txt.txt" || extension.empty()) &&
        (stem == "notebook" || stem == id + "notebook" || stem == "notebook" + id)) {
      labs.push_back(&lab);
    }
  }
  prefer(labs, [&](const Lab* lab) { return lies_in(file, lab->id); });
  prefer(labs, [&](const Lab* lab) { return std::ranges::count(selection_->labs, lab) > 0; });
  return labs;
}

std::vector<const Lab*> FileNames::notebooks_resembled_by(const HandedFile& file) const {
  const std::string name = squeezed(stem_of(original_name(file.name())));
  if (name.find("notebook") == std::string::npos && !is_a_slip_for(name, "notebook")) {
    return {};
  }
  std::vector<const Lab*> labs = selection_->labs;
  prefer(labs, [&](const Lab* lab) { return lies_in(file, lab->id); });
  return labs;
}

std::vector<const Exercise*> FileNames::resembled_by(const HandedFile& file) const {
  const std::string name = squeezed(stem_of(original_name(file.name())));
  const bool is_cuda = folded(file.name()).find(".cu") != std::string::npos;
  const bool is_code = is_cuda || file.name().ends_with(".cpp") || file.name().ends_with(".c") ||
                       file.name().ends_with(".txt") || stem_of(file.name()) == file.name();
  if (!is_code) {
    return {};
  }
  std::vector<const Exercise*> exercises;
  for (std::size_t index = 0; index < selected_names_.size(); ++index) {
    const std::string& wanted = selected_names_[index];
    if (name.find(wanted) != std::string::npos ||
        (is_cuda && (is_a_slip_for(name, wanted) || selected_names_.size() == 1))) {
      exercises.push_back(selection_->exercises[index]);
    }
  }
  return exercises;
}

bool FileNames::came_with_the_course(const HandedFile& file) const {
  const std::string name(file.name());
  return given_names_.contains(name) ||
         (name.ends_with(".png") && file.folder().find("pictures/") != std::string_view::npos);
}

}  // namespace labrun::grading
