#include "course/problem.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>

#include "course/members.h"
#include "support/error.h"
#include "support/lists.h"

namespace labrun {

// Far past any GPU's memory, and still exact in a double.
constexpr double max_elements = 1e15;

std::size_t Argument::element_count(const Sizes& sizes) const {
  double count = 1;
  for (const Formula& extent : shape) {
    const double length = extent(sizes);
    if (!(length >= 0) || length != std::floor(length)) {
      throw Error("the shape of '{}' needs whole numbers, but '{}' is {}", name, extent.text(),
                  length);
    }
    count *= length;
  }
  if (!(count <= max_elements)) {
    throw Error("'{}' would have {:.3g} elements, more than any GPU holds", name, count);
  }
  return static_cast<std::size_t>(count);
}

std::string_view name_of(Baseline baseline) {
  static constexpr std::array names{"none", "memcpy", "cublas", "reference", "upload"};
  return names.at(static_cast<std::size_t>(baseline));
}

std::string_view name_of(BufferRole role) {
  static constexpr std::array names{"input", "output", "in_out", "scratch"};
  return names.at(static_cast<std::size_t>(role));
}

std::string_view name_of(Order order) {
  static constexpr std::array names{"random", "distinct", "sorted", "offsets"};
  return names.at(static_cast<std::size_t>(order));
}

bool Problem::crosses_link() const {
  return std::ranges::any_of(
      arguments, [](const Argument& argument) { return argument.memory != MemoryKind::device; });
}

std::vector<Case> Problem::all_cases() const {
  std::vector<Case> all = cases;
  all.insert(all.end(), {round, timed.value_or(Case())});
  return all;
}

std::string describe(const Problem& problem, const Sizes& sizes) {
  std::string text;
  const auto add = [&text](const Sizes::value_type& size) {
    text += fmt::format("{}{}={}", text.empty() ? "" : ", ", size.first, size.second);
  };
  Sizes others = sizes;
  for (const Argument& argument : problem.arguments) {
    if (const auto found = others.find(argument.name); found != others.end()) {
      add(*found);
      others.erase(found);
    }
  }
  for (const auto& size : others) {
    add(size);
  }
  return text;
}

std::string signature_of(const Problem& problem) {
  std::vector<std::string> parameters;
  for (const Argument& argument : problem.arguments) {
    const bool read_only = argument.is_buffer() && argument.role == BufferRole::input;
    if (!argument.passed_in) {
      parameters.push_back(fmt::format("{}{}{} {}", read_only ? "const " : "",
                                       declared_type(argument), argument.is_buffer() ? "*" : "",
                                       argument.name));
    } else if (starts_parameter(problem, argument)) {
      parameters.push_back(argument.passed_in->declared + " " + argument.passed_in->name);
    }
  }
  return fmt::format("void solve({})", joined(parameters, ", "));
}

std::vector<Argument> buffers_of(const Problem& problem) {
  std::vector<Argument> buffers;
  std::ranges::copy_if(problem.arguments, std::back_inserter(buffers), &Argument::is_buffer);
  return buffers;
}

}  // namespace labrun
