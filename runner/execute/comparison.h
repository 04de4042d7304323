// Compares an output with the reference's, and words the differences as findings.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "execute/trial.h"
#include "model/finding.h"

namespace labrun {

struct WrongElement {
  std::size_t index = 0;
  double got = 0;
  double expected = 0;
};

struct Comparison {
  std::size_t wrong = 0;
  std::vector<WrongElement> first_wrong;  // A few.
  std::size_t unwritten = 0;
  std::size_t first_unwritten = 0;
  double squared_error = 0;  // Summed over the elements that pass.
  std::size_t furthest = 0;  // Of those, the one with the largest error.
};

// `written` has a flag for each byte. If it is empty, a wrong element that holds poison counts as
// unwritten. Throws Error if the reference gave a NaN.
Comparison compare(const Argument& output, const Trial& trial, std::span<const std::byte> got,
                   std::span<const std::byte> expected, const std::vector<bool>& written);

// Empty if the output passes.
std::vector<Finding> findings_of(const Argument& output, const Trial& trial,
                                 const Comparison& comparison);

// Whether it is one of those. Its message is then the facts, a piece of advice that fits any such
// finding, and any remark that has been added since.
bool is_about_values(const Finding& finding);
std::string facts_in(const Finding& finding);
std::string remark_in(const Finding& finding);

// With just enough digits to tell the value from its neighbours in the type.
std::string value_text(ElementType type, double value);

Finding input_modified(const Argument& input);

FindingElement element_at(const Argument& buffer, const Sizes& sizes, std::size_t offset);
std::size_t offset_of(const Argument& buffer, const Sizes& sizes, const FindingElement& element);

// "out[2][17]".
std::string element_name(const Argument& buffer, const Sizes& sizes, std::size_t index);

}  // namespace labrun
