// Which exercise, or which lab's notebook, a file's name stands for.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "grading/intake/hand_in.h"
#include "grading/selection.h"

namespace labrun::grading {

// "tile.cuh" for "tile-1.cuh", "tile (2).cuh" and "tile - Copy.cuh", as systems rename a copy.
std::string original_name(std::string_view name);

class FileNames {
 public:
  explicit FileNames(const Selection& selection);

  // Several if labs share the name, and neither the folders nor the selection tell them apart.
  std::vector<const Exercise*> exercises_of(const HandedFile& file) const;

  // Empty unless the file is a notebook.
  std::vector<const Lab*> labs_of_notebook(const HandedFile& file) const;

  // The selected labs whose notebook a file of no known name may be, such as notebook.docx.
  std::vector<const Lab*> notebooks_resembled_by(const HandedFile& file) const;

  // The selected exercises that a file of no known name may have been meant for.
  std::vector<const Exercise*> resembled_by(const HandedFile& file) const;

  // A lesson or another of the files that a workspace starts with.
  bool came_with_the_course(const HandedFile& file) const;

 private:
  const Selection* selection_;
  std::map<std::string, std::vector<const Exercise*>> by_name_;
  std::vector<std::string> selected_names_;
  std::set<std::string> given_names_;
};

}  // namespace labrun::grading
