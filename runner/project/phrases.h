// Lists of words, as the options of `labrun new` give them and as graders write them.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "support/lists.h"

namespace labrun {

using Words = std::vector<std::string>;

// Never empty. A comma inside parentheses belongs to a formula, and square brackets are dropped.
Words split_at_commas(std::string_view text);

// The sizes in the text of a formula.
std::set<std::string> names_in(const std::string& formula);

// Rounded to two significant digits, so that a grader shows it in few.
double two_digits(double value);

struct Assignment {
  Words names;
  Words values;
};

// Reads "in,out=rows,cols". Throws an Error that gives the example.
Assignment assignment_in(std::string_view text, std::string_view example);

}  // namespace labrun
