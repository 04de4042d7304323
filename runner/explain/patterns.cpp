#include "explain/patterns.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <set>

#include "support/lists.h"

namespace labrun::explain {
namespace {

// Fewer could agree by chance.
constexpr std::size_t fewest_for_a_rule = 3;

std::vector<std::size_t> offsets_marked(const Output& output, char mark) {
  std::vector<std::size_t> offsets;
  for (std::size_t offset = 0; offset < output.marks.size(); ++offset) {
    if (output.marks[offset] == mark) {
      offsets.push_back(offset);
    }
  }
  return offsets;
}

std::string axis_noun(const Array& array, std::size_t axis) {
  const std::size_t axes = array.shape.size();
  if (axes == 1) {
    return "element";
  }
  if (axes == 2 || array.image) {
    return axis == 0 ? "row" : axis == 1 ? "column" : "channel";
  }
  return axis + 1 == axes ? "column" : axis + 2 == axes ? "row" : "layer";
}

// "the last column", for the indices along one axis; empty if they follow no rule.
std::string indices_in_words(const std::set<std::size_t>& indices, std::size_t extent,
                             const std::string& noun, std::size_t block_threads) {
  const std::size_t first = *indices.begin();
  const std::size_t last = *indices.rbegin();
  const std::size_t count = indices.size();
  if (count == extent) {
    return "";
  }
  if (first == block_threads && first > 0 && count == extent - first) {
    return fmt::format("the {}s past the first block, from {} on", noun, first);
  }
  if (count == 1 && noun == "element") {
    return last + 1 == extent ? "the last element" : "";
  }
  if (count == 1) {
    return last + 1 == extent ? "the last " + noun
           : first == 0       ? "the first " + noun
                              : fmt::format("{} {}", noun, first);
  }
  if (last - first + 1 == count) {
    return last + 1 == extent ? fmt::format("the {}s from {} on", noun, first)
           : first == 0       ? fmt::format("the first {} {}s", count, noun)
                              : fmt::format("{}s {} to {}", noun, first, last);
  }
  if (count == 2 && first == 0 && last + 1 == extent) {
    return fmt::format("the first and the last {}", noun);
  }
  const std::size_t step = *std::next(indices.begin()) - first;
  const auto is_in_step = [&](std::size_t index) { return (index - first) % step == 0; };
  return count >= fewest_for_a_rule && (last - first) / step + 1 == count &&
                 std::ranges::all_of(indices, is_in_step)
             ? fmt::format("{}s {}, {}, {} and so on, in steps of {}", noun, first, first + step,
                           first + 2 * step, step)
             : "";
}

std::string place_in_plane(const Array& array, const std::vector<std::size_t>& offsets) {
  if (array.shape.size() != 2 && !array.image) {
    return "";
  }
  const std::size_t rows = array.shape[0];
  const std::size_t columns = array.shape.at(1);
  std::size_t deepest = 0;
  std::size_t diagonal = 0;
  std::size_t last_ones = 0;
  for (const std::size_t offset : offsets) {
    const std::size_t row = offset / array.stride(0);
    const std::size_t column = offset / array.stride(1) % columns;
    deepest = std::max(deepest, std::min({row, column, rows - 1 - row, columns - 1 - column}));
    diagonal += row == column ? 1 : 0;
    last_ones += row + 1 == rows || column + 1 == columns ? 1 : 0;
  }
  if (offsets.size() < fewest_for_a_rule || std::min(rows, columns) < 3) {
    return "";
  }
  if (diagonal == offsets.size() || last_ones == offsets.size()) {
    return diagonal == offsets.size() ? "the diagonal" : "the last row and the last column";
  }
  if (deepest == 0 || 4 * (deepest + 1) <= std::min(rows, columns)) {
    return deepest == 0 ? "the edges" : fmt::format("a border {} wide at the edges", deepest + 1);
  }
  return "";
}

std::string place_of(const Array& array, const std::vector<std::size_t>& offsets,
                     std::size_t block_threads) {
  std::string words;
  const bool is_one_of_many = offsets.size() == 1 && array.shape.size() > 1;
  for (std::size_t axis = 0; axis < array.shape.size() && !is_one_of_many; ++axis) {
    std::set<std::size_t> indices;
    for (const std::size_t offset : offsets) {
      indices.insert(offset / array.stride(axis) % array.shape[axis]);
    }
    const std::string part = indices_in_words(indices, array.shape[axis], axis_noun(array, axis),
                                              array.shape.size() == 1 ? block_threads : 0);
    words += (words.empty() || part.empty() ? "" : ", in ") + part;
  }
  return words.empty() ? place_in_plane(array, offsets) : words;
}

class ValueRules {
 public:
  ValueRules(const Output& output, const std::vector<std::size_t>& wrong)
      : array_(output.got), got_(output.got.values), expected_(output.expected), wrong_(wrong) {}

  std::string find() const {
    if (all([&](std::size_t at) { return !std::isfinite(got_[at]); })) {
      return "";  // The examples say it.
    }
    const std::size_t largest =
        std::ranges::max(wrong_, {}, [&](std::size_t at) { return std::abs(expected_[at]); });
    const double got = got_[largest];
    const double expected = expected_[largest];
    if (all([&](std::size_t at) { return got_[at] == got; })) {
      return "Every wrong value is " + short_number(got) + ".";
    }
    if (const std::string moved = moved_elements(); !moved.empty()) {
      return moved;
    }
    if (!is_floating(array_.type) &&
        all([&](std::size_t at) { return std::abs(got_[at] - expected_[at]) == 1; })) {
      return all([&](std::size_t at) { return got_[at] < expected_[at]; })
                 ? "Every wrong value is 1 too small."
             : all([&](std::size_t at) { return got_[at] > expected_[at]; })
                 ? "Every wrong value is 1 too large."
                 : "Every wrong value is off by 1.";
    }
    if (all([&](std::size_t at) { return got_[at] == std::trunc(expected_[at]); })) {
      return "Every wrong value is the right one with its fraction cut off, as an int would have "
             "it.";
    }
    const double factor = got / expected;
    if (std::isfinite(factor) && std::abs(factor - 1) > 0.01 &&
        all([&](std::size_t at) { return is_near(got_[at], factor * expected_[at]); })) {
      return is_near(factor, -1) ? "Every wrong value has the wrong sign."
             : std::abs(factor) > 1 || factor < 0
                 ? fmt::format("Every wrong value is {} times the right one.",
                               short_number(factor, 3))
                 : fmt::format("Every wrong value is the right one divided by {}.",
                               short_number(1 / factor, 3));
    }
    const double excess = got - expected;
    if (all([&](std::size_t at) {
          return std::abs(got_[at] - expected_[at] - excess) <= 1e-3 * std::abs(excess);
        })) {
      return fmt::format("Every wrong value is {} too {}.", short_number(std::abs(excess), 3),
                         excess > 0 ? "large" : "small");
    }
    return "";
  }

 private:
  bool all(const std::function<bool(std::size_t)>& holds) const {
    return std::ranges::all_of(wrong_, holds);
  }

  static bool is_near(double first, double second) {
    return std::abs(first - second) <= 1e-3 * std::max(std::abs(second), 1e-2);
  }

  // Whether each wrong element holds what belongs at another place. Those whose other place lies
  // outside the array must be few. Values of only two kinds would agree by chance.
  bool holds_that_of(const std::function<std::size_t(std::size_t)>& other) const {
    std::set<double> agreeing;
    std::size_t outside = 0;
    return all([&](std::size_t at) {
             if (other(at) >= expected_.size()) {
               return 2 * ++outside <= wrong_.size();
             }
             if (agreeing.size() < fewest_for_a_rule) {
               agreeing.insert(got_[at]);
             }
             return is_near(got_[at], expected_[other(at)]) && !is_near(got_[at], expected_[at]);
           }) &&
           agreeing.size() >= fewest_for_a_rule;
  }

  std::string moved_elements() const {
    const std::vector<std::size_t>& shape = array_.shape;
    if (shape.size() == 2) {
      const std::size_t rows = shape[0];
      const std::size_t columns = shape[1];
      if (holds_that_of([&](std::size_t at) { return at % rows * columns + at / rows; }) ||
          holds_that_of([&](std::size_t at) { return at % columns * rows + at / columns; })) {
        return "The values are right but transposed: rows and columns have changed places.";
      }
    }
    for (std::size_t axis = shape.size(); axis-- > 0;) {
      const std::size_t stride = array_.stride(axis);
      const std::string noun = axis_noun(array_, axis);
      const auto index = [&](std::size_t at) { return at / stride % shape[axis]; };
      const auto to = [&](std::size_t at, std::size_t other) {
        return other < shape[axis] ? at + (other - index(at)) * stride : expected_.size();
      };
      if (holds_that_of([&](std::size_t at) { return to(at, shape[axis] - 1 - index(at)); })) {
        return fmt::format("The values are right, but the {}s are in reverse order.", noun);
      }
      for (const bool later : {true, false}) {
        if (holds_that_of(
                [&](std::size_t at) { return to(at, later ? index(at) + 1 : index(at) - 1); })) {
          return fmt::format(
              "The values are shifted by one: a wrong {0} holds what belongs in the {0} {1} it.",
              noun, later ? "after" : "before");
        }
      }
    }
    return "";
  }

  const Array& array_;
  const std::vector<double>& got_;
  const std::vector<double>& expected_;
  const std::vector<std::size_t>& wrong_;
};

}  // namespace

std::string pattern_of(const Output& output, char mark, std::size_t block_threads) {
  const std::vector<std::size_t> offsets = offsets_marked(output, mark);
  if (offsets.empty() || output.marks.size() < fewest_for_a_rule) {
    return "";
  }
  std::string text = place_of(output.got, offsets, block_threads);
  if (!text.empty()) {
    text = fmt::format("This happens only in {}.", text);
  }
  if (mark == wrong_mark && offsets.size() >= fewest_for_a_rule) {
    const std::string rule = ValueRules(output, offsets).find();
    text += (text.empty() || rule.empty() ? "" : " ") + rule;
  }
  return text;
}

bool is_nearly_right(const Output& output) {
  const double largest = largest_of(output.expected, [](double value) { return std::abs(value); });
  const double allowed = is_floating(output.got.type) ? largest / 128 : 1;
  return (is_floating(output.got.type) || output.got.image) &&
         std::ranges::all_of(offsets_marked(output, wrong_mark), [&](std::size_t at) {
           return std::abs(output.got.values[at] - output.expected[at]) <= allowed;
         });
}

}  // namespace labrun::explain
