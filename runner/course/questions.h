// A lab's checkpoint questions, and the marking of an answer.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "course/course.h"

namespace labrun {

struct AnswerKey {
  double answer = 0;  // The number, or the index of the choice.
  double within = 0;  // As a fraction of the answer.
  std::string explanation;
};

struct Question {
  std::string id;
  std::string ask;
  std::vector<std::string> choices;  // Empty if the answer is a number.
  std::optional<AnswerKey> key;      // Empty in a course without solutions.

  // A number, or the index of a choice given by its letter or its words. Throws an Error that says
  // how to write one.
  double read_answer(std::string_view written) const;

  // False too if there is no key, or the answer cannot be read.
  bool is_right(std::string_view written) const;
  // It is right, or with no key it is there.
  bool is_done_with(std::string_view written) const {
    return key ? is_right(written) : !written.empty();
  }
};

// "a" for the first choice.
std::string letter_of(std::size_t choice);

// Empty if the lab has none. Throws an Error that gives the file, line and key of a mistake.
std::vector<Question> load_questions(const Course& course, const Lab& lab);

}  // namespace labrun
