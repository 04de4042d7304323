#include "course/formula.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <string_view>
#include <utility>

#include "support/error.h"
#include "support/lists.h"

namespace labrun {
namespace {

constexpr int max_nesting = 100;

// Evaluates while it parses. With no sizes it checks the syntax alone.
class Evaluator {
 public:
  Evaluator(std::string_view text, const Sizes* sizes) : text_(text), rest_(text), sizes_(sizes) {}

  double whole() {
    const double value = sum();
    skip_spaces();
    if (!rest_.empty()) {
      expected("an operator");
    }
    return value;
  }

 private:
  double sum() {
    double value = product();
    while (true) {
      if (take('+')) {
        value += product();
      } else if (take('-')) {
        value -= product();
      } else {
        return value;
      }
    }
  }

  double product() {
    double value = signed_power();
    while (true) {
      if (take('*')) {
        value *= signed_power();
      } else if (take('/')) {
        value /= signed_power();
      } else {
        return value;
      }
    }
  }

  double signed_power() {
    if (++nesting_ > max_nesting) {
      throw Error("a formula may nest at most {} deep", max_nesting);
    }
    double value = take('-') ? -signed_power() : operand();
    if (take('^')) {
      value = std::pow(value, signed_power());
    }
    --nesting_;
    return value;
  }

  double operand() {
    if (take('(')) {
      const double value = sum();
      require(')');
      return value;
    }
    if (!rest_.empty() && is_name_character(rest_.front()) && !is_digit(rest_.front()) &&
        rest_.front() != '.') {
      const auto end = std::find_if_not(rest_.begin(), rest_.end(), is_name_character);
      const std::string name(rest_.begin(), end);
      rest_.remove_prefix(name.size());
      return take('(') ? call(name) : size(name);
    }
    double value = 0;
    const auto [end, failure] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value);
    if (failure != std::errc()) {
      expected("a number, a name or '('");
    }
    rest_.remove_prefix(static_cast<std::size_t>(end - rest_.data()));
    return value;
  }

  double call(const std::string& function) {
    double value = sum();
    if (function == "min" || function == "max") {
      require(',');
      const double other = sum();
      value = function == "min" ? std::min(value, other) : std::max(value, other);
    } else if (function == "sqrt") {
      value = std::sqrt(value);
    } else if (function == "ceil") {
      value = std::ceil(value);
    } else if (function == "floor") {
      value = std::floor(value);
    } else if (function == "log2") {
      value = std::log2(value);
    } else {
      throw Error(
          "the formula '{}' calls '{}'; the functions are sqrt, ceil, floor, log2, min and max",
          text_, function);
    }
    require(')');
    return value;
  }

  double size(const std::string& name) const {
    if (sizes_ == nullptr) {
      return 1;
    }
    if (const auto found = sizes_->find(name); found != sizes_->end()) {
      return found->second;
    }
    throw Error("the formula '{}' uses '{}', which is no size{}{}", text_, name,
                sizes_->empty() ? "" : "; the sizes are ",
                joined(*sizes_, ", ", &Sizes::value_type::first));
  }

  static bool is_digit(char character) { return character >= '0' && character <= '9'; }

  static bool is_name_character(char character) {
    return std::isalnum(static_cast<unsigned char>(character)) != 0 || character == '_' ||
           character == '.';
  }

  void skip_spaces() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size()));
  }

  bool take(char character) {
    skip_spaces();
    if (!rest_.starts_with(character)) {
      return false;
    }
    rest_.remove_prefix(1);
    return true;
  }

  void require(char character) {
    if (!take(character)) {
      expected(fmt::format("'{}'", character));
    }
  }

  [[noreturn]] void expected(std::string_view what) const {
    throw Error("the formula '{}' needs {} {}", text_, what,
                rest_.empty() ? "at its end" : fmt::format("before '{}'", rest_));
  }

  std::string_view text_;
  std::string_view rest_;
  const Sizes* sizes_;
  int nesting_ = 0;
};

}  // namespace

Formula::Formula(std::string text) : text_(std::move(text)) {
  Evaluator(text_, nullptr).whole();
}

double Formula::operator()(const Sizes& sizes) const {
  return Evaluator(text_, &sizes).whole();
}

}  // namespace labrun
