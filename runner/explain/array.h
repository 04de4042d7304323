// A problem's buffer as numbers with a shape, and an output beside what it should have been.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "model/element_type.h"
#include "model/finding.h"

namespace labrun::explain {

struct Array {
  std::string name;
  std::vector<std::size_t> shape;
  ElementType type = ElementType::float32;
  bool image = false;
  std::vector<double> values;        // Empty unless it starts with any.
  std::vector<std::string> members;  // Of structs: ".x" for each step along the last axis.

  FindingElement element(std::size_t offset) const;
  std::string name_at(std::size_t offset) const;
  // The elements from one step along the axis to the next.
  std::size_t stride(std::size_t axis) const;
  std::size_t size() const { return shape[0] * stride(0); }
};

// As FindingGrid::marks has them.
inline constexpr char plain_mark = '.';
inline constexpr char wrong_mark = 'x';
inline constexpr char unwritten_mark = '?';
inline constexpr char used_mark = 'o';
inline constexpr char missing_mark = '-';
inline constexpr char extra_mark = '+';

struct Output {
  Array got;
  std::vector<double> expected;
  std::string marks;  // One for each element.
};

// A whole number in full, and any other with so many digits.
std::string short_number(double value, int digits = 5);

// "line 14", or "line 3 of tile.cuh".
std::string line_in_words(const SourceLine& where);

}  // namespace labrun::explain
