#include "execute/size_paths.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "course/sizes.h"
#include "support/error.h"

namespace labrun {
namespace {

constexpr double steps_per_doubling = 8;

// A grader does not state all that its lesson promises, such as "n is a multiple of 4" or "count is
// at most n". Whatever of the kind holds in all of its own cases is taken for a promise.
class Promises {
 public:
  explicit Promises(const Problem& problem) : problem_(problem), cases_(small_cases(problem)) {
    cases_.push_back(problem.timed.value());
  }

  // A value up to `wanted`, and about as round as the timed one.
  double value_near(const std::string& name, double wanted) const {
    const auto timed = static_cast<std::uint64_t>(cases_.back().sizes.at(name));
    const auto most = std::min(static_cast<std::uint64_t>(std::llround(wanted)), timed);
    std::uint64_t spacing = 0;
    bool powers_of_two = true;
    for (const Case& each : cases_) {
      const auto value = static_cast<std::uint64_t>(each.sizes.at(name));
      spacing = std::gcd(spacing, std::max(value, timed) - std::min(value, timed));
      powers_of_two = powers_of_two && std::has_single_bit(value);
    }
    if (powers_of_two || spacing == 0) {
      return static_cast<double>(spacing == 0 ? timed : std::bit_floor(most));
    }
    const std::uint64_t unit = std::lcm(spacing, std::bit_floor(most / 16 + 1));
    const std::uint64_t below_timed = (timed - most + unit - 1) / unit * unit;
    return static_cast<double>(timed) - static_cast<double>(below_timed);
  }

  bool hold_in(const Sizes& sizes) const {
    for (const auto& [first, ignored] : sizes) {
      for (const auto& [second, also_ignored] : sizes) {
        const auto is_at_most = [&](const Sizes& in) { return in.at(first) <= in.at(second); };
        const auto divides = [&](const Sizes& in) {
          return std::fmod(in.at(second), in.at(first)) == 0;
        };
        if ((!is_at_most(sizes) && std::ranges::all_of(cases_, is_at_most, &Case::sizes)) ||
            (!divides(sizes) && std::ranges::all_of(cases_, divides, &Case::sizes))) {
          return false;
        }
      }
    }
    try {
      check_indices(problem_, sizes);
      return bytes_of_buffers(problem_, sizes) > 0;
    } catch (const Error&) {
      return false;  // A shape does not come out whole.
    }
  }

 private:
  const Problem& problem_;
  std::vector<Case> cases_;
};

std::vector<std::string> growing_sizes(const Problem& problem) {
  const Sizes& timed = problem.timed.value().sizes;
  std::vector<std::string> names;
  for (const auto& [name, value] : timed) {
    Sizes doubled = timed;
    doubled[name] *= 2;
    const auto grows = [&](const Argument& argument) {
      return std::ranges::any_of(
          argument.shape, [&](const Formula& extent) { return extent(doubled) > extent(timed); });
    };
    if (value > problem.round.sizes.at(name) && std::ranges::any_of(problem.arguments, grows)) {
      names.push_back(name);
    }
  }
  return names;
}

std::vector<Sizes> steps_from(const Sizes& start, const std::vector<std::string>& growing,
                              const Problem& problem, const Promises& promises) {
  const Sizes& timed = problem.timed.value().sizes;
  double doublings = 0;
  for (const std::string& name : growing) {
    doublings += std::log2(timed.at(name) / std::max(start.at(name), 1.0));
  }
  const int count = static_cast<int>(std::ceil(doublings * steps_per_doubling));
  std::vector<Sizes> steps;
  for (int step = 1; step <= count; ++step) {
    Sizes sizes = start;
    for (const std::string& name : growing) {
      const double from = std::max(start.at(name), 1.0);
      const double wanted =
          from * std::pow(timed.at(name) / from, static_cast<double>(step) / count);
      sizes[name] = std::max(start.at(name), promises.value_near(name, wanted));
    }
    if (sizes != (steps.empty() ? start : steps.back()) && promises.hold_in(sizes)) {
      steps.push_back(std::move(sizes));
    }
  }
  return steps;
}

// Where another size is 1, many a wrong sum is right. So such a case comes last.
Sizes narrowest_case(const Problem& problem, const std::string& name,
                     const std::vector<std::string>& growing) {
  const auto rank = [&](const Case& small) {
    double others = 1;
    bool has_one = false;
    for (const std::string& other : growing) {
      others *= other == name ? 1 : small.sizes.at(other);
      has_one = has_one || (other != name && small.sizes.at(other) < 2);
    }
    return std::tuple(!small.photo.empty(), has_one, others, small.sizes.at(name));
  };
  return std::ranges::min(small_cases(problem), {}, rank).sizes;
}

}  // namespace

std::vector<Case> small_cases(const Problem& problem) {
  std::vector<Case> cases = problem.cases;
  cases.push_back(problem.round);
  return cases;
}

double bytes_of_buffers(const Problem& problem, const Sizes& sizes) {
  double bytes = 0;
  for (const Argument& argument : problem.arguments) {
    if (argument.is_buffer()) {
      bytes += static_cast<double>(argument.element_count(sizes) * size_of(argument.type));
    }
  }
  return bytes;
}

std::vector<SizePath> size_paths(const Problem& problem) {
  if (!problem.timed) {
    return {};
  }
  const Promises promises(problem);
  const std::vector<std::string> growing = growing_sizes(problem);
  std::vector<SizePath> paths;
  for (const std::string& name : growing) {
    const Sizes start =
        growing.size() == 1 ? problem.round.sizes : narrowest_case(problem, name, growing);
    paths.push_back({name, steps_from(start, {name}, problem, promises)});
  }
  if (growing.size() > 1) {
    paths.push_back({"", steps_from(problem.round.sizes, growing, problem, promises)});
  }
  std::erase_if(paths, [](const SizePath& path) { return path.steps.empty(); });
  return paths;
}

}  // namespace labrun
