#include "explain/array.h"

#include <fmt/core.h>

#include <cmath>

namespace labrun::explain {

FindingElement Array::element(std::size_t offset) const {
  FindingElement found{name};
  for (std::size_t axis = 0; axis < shape.size(); ++axis) {
    found.index.push_back(offset / stride(axis) % shape[axis]);
  }
  return found;
}

std::string Array::name_at(std::size_t offset) const {
  FindingElement found = element(offset);
  if (members.empty()) {
    return found.name();
  }
  found.index.pop_back();
  return found.name() + members[offset % members.size()];
}

std::size_t Array::stride(std::size_t axis) const {
  std::size_t elements = 1;
  while (++axis < shape.size()) {
    elements *= shape[axis];
  }
  return elements;
}

std::string short_number(double value, int digits) {
  if (std::isnan(value)) {
    return "NaN";
  }
  return value == std::trunc(value) && std::abs(value) < 1e12
             ? fmt::format("{:.0f}", value + 0.0)
             : fmt::format("{:.{}g}", value, digits);
}

std::string line_in_words(const SourceLine& where) {
  return fmt::format("line {}{}{}", where.line, where.file.empty() ? "" : " of ", where.file);
}

}  // namespace labrun::explain
