#include "execute/smallest_case.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <set>

namespace labrun {
namespace {

// An image with a side below this has no inside, and so shows little.
constexpr double tiny_image_side = 4;

std::vector<Sizes> known_sizes(const Problem& problem) {
  std::vector<Sizes> known{problem.round.sizes};
  for (const Case& each : problem.cases) {
    if (each.photo.empty()) {
      known.push_back(each.sizes);
    }
  }
  return known;
}

// The buffer whose size depends on this one, an image before any other; null if there is none.
const Argument* shaped_by(const Problem& problem, const std::string& name) {
  Sizes doubled = problem.round.sizes;
  doubled.at(name) *= 2;
  const Argument* found = nullptr;
  for (const Argument& argument : problem.arguments) {
    if (argument.is_buffer() && (found == nullptr || argument.image) &&
        argument.element_count(doubled) != argument.element_count(problem.round.sizes)) {
      found = &argument;
    }
  }
  return found;
}

// Small numbers, and those at and just past a power of two, where a warp, a tile or a block ends.
std::set<double> values_to_try(const Problem& problem, const std::vector<Sizes>& known,
                               const std::string& name, double now) {
  const Argument* const buffer = shaped_by(problem, name);
  std::uint64_t unit = 0;
  double least = now;
  bool are_powers = true;
  std::set<double> values;
  for (const Sizes& sizes : known) {
    const double size = sizes.at(name);
    if (buffer == nullptr || size != std::floor(size) || size < 0) {
      return {};
    }
    unit = std::gcd(unit, static_cast<std::uint64_t>(size));
    least = std::min(least, size);
    are_powers = are_powers && std::has_single_bit(static_cast<std::uint64_t>(size));
    values.insert(size);
  }
  const auto step = static_cast<double>(std::max<std::uint64_t>(unit, 1));
  for (std::uint64_t power = 1; static_cast<double>(power) * step < now; power *= 2) {
    values.insert(static_cast<double>(power) * step);
    values.insert(static_cast<double>(are_powers ? power : power + 1) * step);
  }
  least = buffer->image ? std::max(least, tiny_image_side) : least;
  std::erase_if(values, [&](double value) { return value < least || value >= now; });
  return values;
}

// If one size is never above another, the exercise may count on that, and on by how much.
bool keeps_proportions(const std::vector<Sizes>& known, const Sizes& sizes) {
  for (const auto& low : sizes) {
    for (const auto& high : sizes) {
      double largest_ratio = 0;
      for (const Sizes& each : known) {
        largest_ratio = std::max(largest_ratio, each.at(low.first) / each.at(high.first));
      }
      if (largest_ratio <= 1 && low.second / high.second > largest_ratio) {
        return false;
      }
    }
  }
  return true;
}

}  // namespace

Sizes smallest_failing(const Problem& problem, Sizes sizes,
                       const std::function<bool(const Sizes&)>& still_fails) {
  const std::vector<Sizes> known = known_sizes(problem);
  std::set<Sizes> tried;
  const auto accept = [&](const Sizes& smaller) {
    const bool fails = smaller != sizes && keeps_proportions(known, smaller) &&
                       tried.insert(smaller).second && still_fails(smaller);
    sizes = fails ? smaller : sizes;
    return fails;
  };
  // All sizes at once come first, since those runs are the cheapest.
  for (const double cap : {1, 5, 17}) {
    Sizes capped = sizes;
    for (auto& [name, size] : capped) {
      const std::set<double> values = values_to_try(problem, known, name, size);
      const auto enough = values.lower_bound(cap);
      size = enough == values.end() ? size : *enough;
    }
    if (accept(capped)) {
      break;
    }
  }
  for (const auto& entry : problem.round.sizes) {
    for (const double value : values_to_try(problem, known, entry.first, sizes.at(entry.first))) {
      Sizes smaller = sizes;
      smaller[entry.first] = value;
      if (accept(smaller)) {
        break;
      }
    }
  }
  return sizes;
}

}  // namespace labrun
