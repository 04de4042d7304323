// Tells when a file's code is that of a file of the course, whatever its comments and layout.
#pragma once

#include <map>
#include <string>

#include "compile/source.h"
#include "grading/intake/student.h"
#include "grading/selection.h"

namespace labrun::grading {

// A hash that no comment, space or line end alters.
std::string code_of(const std::string& text);

// The same, and no choice of names alters it either.
std::string shape_of(const std::string& text);

// Whether each header of `source` is one of `other`'s, with the same code.
bool has_the_headers_of(const Source& source, const Source& other);

class CourseCode {
 public:
  explicit CourseCode(const Selection& selection);

  const Source& starter(const Exercise& exercise) const { return starters_.at(&exercise); }

  // Sets what the submission is a copy of, if anything.
  void recognise(const Source& source, const Exercise& exercise, Submission& submission) const;

 private:
  std::map<const Exercise*, Source> starters_;
  std::multimap<std::string, const Exercise*> by_starter_code_;
  // The references' paths in the course, by an exercise's id and their shape.
  std::map<std::pair<std::string, std::string>, std::string> references_;
};

}  // namespace labrun::grading
