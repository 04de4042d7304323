// Arithmetic over a case's sizes, as graders write it: "2 * M * N * K", "1e-6 * sqrt(n)".
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/observation.h"

namespace labrun {

// Numbers, names, + - * / ^, parentheses, and sqrt, ceil, floor, log2, min and max.
class Formula {
 public:
  Formula() = default;

  // Throws Error if the text is not a formula.
  explicit Formula(std::string text);

  // Throws Error if a name is not among the sizes.
  double operator()(const Sizes& sizes) const;

  const std::string& text() const { return text_; }

 private:
  std::string text_ = "0";
};

inline std::string text_of(const std::optional<Formula>& limit) {
  return limit ? limit->text() : "";
}

}  // namespace labrun
