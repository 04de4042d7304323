#include "course/sizes.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <sstream>

#include "course/members.h"
#include "support/error.h"

namespace labrun {
namespace {

void read_size(const Problem& problem, const std::string& item, Sizes& sizes) {
  const std::size_t equals = item.find('=');
  if (equals == std::string::npos) {
    throw Error("'{}' is not NAME=NUMBER", item);
  }
  const std::string name = item.substr(0, equals);
  if (!problem.round.sizes.contains(name)) {
    throw Error("there is no size '{}'", name);
  }
  const std::string number = item.substr(equals + 1);
  double value = 0;
  try {
    value = Formula(number)({});
  } catch (const Error&) {
    throw Error("{} must be a number, not '{}'", name, number);
  }
  check_size(problem, name, value);
  if (!sizes.emplace(name, value).second) {
    throw Error("{} is given twice", name);
  }
}

void check_buffers(const Problem& problem, const Sizes& sizes) {
  for (const auto& [name, value] : problem.round.sizes) {
    if (!sizes.contains(name)) {
      throw Error("{} is missing", name);
    }
  }
  for (const Argument& argument : problem.arguments) {
    if (argument.is_buffer() && argument.element_count(sizes) == 0) {
      throw Error("'{}' would be empty", argument.name);
    }
  }
}

}  // namespace

void check_size(const Problem& problem, const std::string& name, double value) {
  const auto argument = std::ranges::find(problem.arguments, name, &Argument::name);
  const ElementType type =
      argument == problem.arguments.end() ? ElementType::uint64 : argument->type;
  std::array<std::byte, sizeof(double)> element{};
  store_element(type, value, element.data());
  if (!std::isfinite(value) ||
      (!is_floating(type) && load_element(type, element.data()) != value)) {
    throw Error("{} cannot be {}, because its type is {}", name, value, name_of(type));
  }
  if (argument != problem.arguments.end() && argument->declared == "bool" && value > 1) {
    throw Error("{} cannot be {}, because a bool is 0 or 1", name, value);
  }
  if (argument != problem.arguments.end() && argument->multiple_of > 0 &&
      std::fmod(value, argument->multiple_of) != 0) {
    throw Error("{} cannot be {}, because this exercise promises a multiple of {}", name, value,
                argument->multiple_of);
  }
}

void check_indices(const Problem& problem, const Sizes& sizes) {
  for (const Argument& buffer : problem.arguments) {
    for (const Argument& part : parts_of(buffer)) {
      const std::size_t needed = part.order == Order::distinct ? part.element_count(sizes) : 1;
      if (part.indices && !((*part.indices)(sizes) >= static_cast<double>(needed))) {
        throw Error("'{}' needs {} different indices, but {} is only {}", part.name, needed,
                    part.indices->text(), (*part.indices)(sizes));
      }
    }
  }
}

Case parse_case(const Problem& problem, std::string_view text) {
  std::string items(text);
  std::erase(items, ' ');
  std::istringstream stream(items);
  Case asked;
  try {
    for (std::string item; std::getline(stream, item, ',');) {
      read_size(problem, item, asked.sizes);
    }
    check_buffers(problem, asked.sizes);
    check_indices(problem, asked.sizes);
  } catch (const Error& mistake) {
    std::string example = describe(problem, problem.round.sizes);
    std::erase(example, ' ');
    throw Error("--size: {}. Write it like --size {}", mistake.what(), example);
  }
  return asked;
}

}  // namespace labrun
