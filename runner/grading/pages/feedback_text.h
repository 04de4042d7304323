// A student's feedback as plain text, for the places where a page cannot go.
#pragma once

#include <string>

#include "grading/grades/grade.h"

namespace labrun::grading {

// In a few words, why the mark is what it is: "Not correct."
std::string outcome_of(const Mark& mark);

// Its rungs and findings.
std::string account_of(const Mark& mark);

// A line for each part of the sum that is not an exercise.
std::string amendments_of(const Grade& grade);

// All of the feedback.
std::string feedback_text(const Grade& grade);

// The total and its parts in one line, with the first fault of each exercise.
std::string feedback_comment(const Grade& grade);

}  // namespace labrun::grading
