#include "course/typed_values.h"

#include <fmt/core.h>

#include <cmath>
#include <string>

#include "course/formula.h"
#include "support/error.h"
#include "support/lines.h"
#include "support/lists.h"
#include "support/wording.h"

namespace labrun {

double read_number(std::string_view written, const Sizes& sizes) {
  std::string text(trimmed(written));
  if (text.ends_with('%')) {
    text.pop_back();
  }
  text = replaced(replaced(replaced(text, "×", "*"), "·", "*"), "**", "^");
  try {
    if (const double value = Formula(text)(sizes); std::isfinite(value)) {
      return value;
    }
  } catch (const Error&) {
    // A formula's own message speaks to the author of a grader.
  }
  if (text.find(',') != std::string::npos) {
    throw Error("the comma in '{}' could mark thousands or decimals. Write it like 1024 or 12.5.",
                written);
  }
  const std::vector<std::string> names = mapped(sizes, &Sizes::value_type::first);
  throw Error("'{}' is not a number. Write it with no unit, like 12.5 or 3e9{}.", written,
              names.empty() ? ""
                            : fmt::format(", or as a formula in {}, like 3 * {}",
                                          listed(names, "and"), names.front()));
}

double read_prediction(std::string_view written) {
  const double percent = read_number(written);
  if (percent <= 0) {
    throw Error("a prediction is a percentage above 0, not '{}'.", written);
  }
  return percent;
}

Regime read_regime(std::string_view written) {
  const std::string word = lower_case(trimmed(written));
  for (std::size_t index = 0; index < regime_names.size(); ++index) {
    const std::string name = regime_names.at(index);
    if ((!word.empty() && name.starts_with(word)) || word == name + "-bound" ||
        word == name + " bound") {
      return static_cast<Regime>(index);
    }
  }
  throw Error("'{}' is not a regime. Write compute, memory or overhead.", written);
}

}  // namespace labrun
