#include "project/cases.h"

#include <algorithm>
#include <cmath>
#include <functional>

#include "course/sizes.h"
#include "support/error.h"

namespace labrun {
namespace {

struct Budget {
  double elements;  // Of the largest buffer.
  double steps;     // The product of the extents, which a plain kernel's loops run over.
  double flops;
};

constexpr Budget timed_budget{0x1p24, 0x1p33, 0x1p37};
constexpr Budget simulated_budget{3e5, 3e5, 1e7};

// Calls `see` with each extent of each buffer, and with the product of that buffer's so far.
void each_length(const Problem& problem, const Sizes& sizes,
                 const std::function<void(double, double)>& see) {
  for (const Argument& argument : problem.arguments) {
    double elements = 1;
    for (const Formula& extent : argument.shape) {
      elements *= extent(sizes);
      see(extent(sizes), elements);
    }
  }
}

// Halves the largest extent until the case is within the budget. An odd extent stays odd.
Sizes shrunk(const Problem& problem, const std::vector<Extent>& extents, Sizes sizes,
             const Budget& budget) {
  while (true) {
    double elements = 0;
    each_length(problem, sizes,
                [&](double, double count) { elements = std::max(elements, count); });
    double steps = 1;
    const Extent* largest = nullptr;
    for (const Extent& extent : extents) {
      const double size = sizes[extent.name];
      steps *= size;
      if (size > 4 && extent.near(size / 2 + 2) < size &&
          (largest == nullptr || size > sizes[largest->name])) {
        largest = &extent;
      }
    }
    if (largest == nullptr || (elements <= budget.elements && steps <= budget.steps &&
                               problem.flops(sizes) <= budget.flops)) {
      return sizes;
    }
    double& size = sizes[largest->name];
    size = largest->near(std::fmod(size, 2) == 0 ? size / 2 : 2 * std::floor(size / 4) + 1);
  }
}

// One number for each extent in turn, of which the last serves for any that remain.
using Pattern = std::vector<double>;

std::vector<Pattern> patterns_for(std::size_t extents) {
  if (extents == 1) {
    // The last has more blocks of 256 than one block of 1024 threads can finish.
    return {{3}, {33}, {100}, {257}, {1031}, {4099}, {263171}};
  }
  std::vector<Pattern> patterns{{3, 5, 7}, {33, 65, 17, 3}, {100, 36, 20, 4}};
  for (std::size_t longest = 0; longest < extents; ++longest) {
    patterns.emplace_back(extents, 3)[longest] = 1031;
  }
  patterns.insert(patterns.end(), {{64, 128, 32, 4}, {259, 131, 5}});
  return patterns;
}

void require_whole_shapes(const Problem& problem, const Sizes& sizes) {
  try {
    for (const Argument& argument : problem.arguments) {
      argument.element_count(sizes);
    }
  } catch (const Error& mistake) {
    throw Error(
        "with {}, {}. If a size must divide evenly, add --multiple-of SIZE=NUMBER; "
        "otherwise round that dimension of the shape with ceil() or floor().",
        describe(problem, sizes), mistake.what());
  }
}

}  // namespace

bool fills_every_buffer(const Problem& problem, const Sizes& sizes) {
  bool filled = true;
  each_length(problem, sizes, [&](double length, double) { filled &= length >= 1; });
  try {
    check_indices(problem, sizes);
  } catch (const Error&) {
    return false;
  }
  return filled;
}

void choose_timed_case(Problem& problem, std::vector<Extent>& extents, Sizes given) {
  std::vector<Extent> open;
  for (Extent& extent : extents) {
    extent.timed = timed_budget.steps;
    if (given.emplace(extent.name, extent.near(timed_budget.elements)).second) {
      open.push_back(extent);
    }
  }
  given = shrunk(problem, open, given, timed_budget);
  for (Extent& extent : extents) {
    extent.timed = given[extent.name];
    check_size(problem, extent.name, extent.timed);
  }
  check_indices(problem, given);
  if (!fills_every_buffer(problem, given)) {
    throw Error("with {}, a buffer would be empty. Give a larger --size.",
                describe(problem, given));
  }
  for (const Argument& argument : problem.arguments) {
    argument.element_count(given);
  }
  problem.timed = {given};
  problem.baseline = Baseline::reference;
}

void choose_cases(Problem& problem, const std::vector<Extent>& extents) {
  const auto sizes_for = [&](const Pattern& pattern) {
    Sizes sizes = problem.timed.value_or(Case()).sizes;
    for (std::size_t index = 0; index < extents.size(); ++index) {
      sizes[extents[index].name] =
          extents[index].near(pattern[std::min(index, pattern.size() - 1)]);
    }
    return shrunk(problem, extents, sizes, simulated_budget);
  };
  problem.round = {sizes_for({extents.size() == 1 ? 16384.0 : 256.0})};
  require_whole_shapes(problem, problem.round.sizes);
  check_indices(problem, problem.round.sizes);

  // A shape such as n - 2 has nothing in it at size 1.
  double smallest = 1;
  while (smallest < 256 && !fills_every_buffer(problem, sizes_for({smallest}))) {
    ++smallest;
  }
  std::vector<Pattern> patterns = patterns_for(extents.size());
  patterns.insert(patterns.begin(), {smallest});
  for (const Pattern& pattern : patterns) {
    const Sizes sizes = sizes_for(pattern);
    const bool is_new = std::ranges::count(problem.cases, sizes, &Case::sizes) == 0 &&
                        (problem.cases.empty() || sizes != problem.round.sizes);
    if (is_new && fills_every_buffer(problem, sizes)) {
      require_whole_shapes(problem, sizes);
      problem.cases.push_back({sizes});
    }
  }
}

}  // namespace labrun
