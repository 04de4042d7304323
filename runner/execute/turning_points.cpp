#include "execute/turning_points.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "support/lists.h"

namespace labrun {
namespace {

using Launches = std::vector<LaunchShape>;
using Test = std::function<bool(const Sizes&)>;

// A loop that is unrolled, or that swaps buffers, shows some faults only after several turns.
constexpr double several_turns = 4;

// The launch of this kernel, from this line, that has the most blocks; null if there is none.
const LaunchShape* largest_like(const Launches& launches, const LaunchShape& model) {
  const LaunchShape* largest = nullptr;
  for (const LaunchShape& launch : launches) {
    if (launch.kernel == model.kernel && launch.where == model.where &&
        (largest == nullptr || launch.grid.count() > largest->grid.count())) {
      largest = &launch;
    }
  }
  return largest;
}

std::set<std::pair<std::string, std::uint64_t>> kernels_and_blocks(const Launches& launches) {
  std::set<std::pair<std::string, std::uint64_t>> found;
  for (const LaunchShape& launch : launches) {
    found.emplace(launch.kernel, launch.block.count());
  }
  return found;
}

class Search {
 public:
  Search(const Problem& problem, const SizePath& path, const LaunchesAt& launches_at)
      : problem_(problem),
        path_(path),
        launches_at_(launches_at),
        last_(launches_at(path.steps.back())),
        small_(small_cases(problem)) {}

  std::vector<TurningPoint> run(const DeviceProperties& card, bool threads_signal) && {
    find_new_launches();
    for (const LaunchShape& launch : last_) {
      if (largest_like(last_, launch) != &launch) {
        continue;
      }
      find_end_of_growth(launch);
      const auto next = std::find_if(
          &launch, last_.data() + last_.size(),
          [&](const LaunchShape& later) { return later.threads() < launch.grid.count(); });
      if (next != last_.data() + last_.size()) {
        find_more_blocks(
            launch, next->threads(), next->where,
            fmt::format("more than the launch on line {} has threads", next->where.line));
      }
      if (threads_signal) {
        find_more_blocks(launch, launch.block.count(), launch.where,
                         "more than one block has threads");
        const Occupancy most = occupancy_of(card, {}, static_cast<int>(launch.block.count()),
                                            launch.dynamic_shared_bytes);
        const int resident = card.multiprocessors * most.blocks_per_multiprocessor;
        find_more_blocks(launch, static_cast<std::uint64_t>(resident), launch.where,
                         "more than the GPU holds at once");
      }
    }
    std::ranges::stable_sort(points_, {},
                             [&](const TurningPoint& point) { return extent(point.sizes); });
    return std::move(points_);
  }

 private:
  // How much work there is to share out: the growing size, or the elements of the largest buffer.
  double extent(const Sizes& sizes) const {
    if (!path_.size.empty()) {
      return sizes.at(path_.size);
    }
    return static_cast<double>(largest_of(
        problem_.arguments, [&](const Argument& one) { return one.element_count(sizes); }));
  }

  std::uint64_t blocks_at(const Sizes& sizes, const LaunchShape& model) const {
    const LaunchShape* const launch = largest_like(launches_at_(sizes), model);
    return launch != nullptr ? launch->grid.count() : 0;
  }

  // The first step that passes a test which the last one passes; null if that fails it.
  const Sizes* first_step(const Test& test) const {
    return test(path_.steps.back()) ? &*std::ranges::partition_point(path_.steps, std::not_fn(test))
                                    : nullptr;
  }

  void add(const Test& test, const std::string& what, const SourceLine& where, bool needs_a_loop,
           bool is_optional) {
    if (const Sizes* sizes = first_step(test);
        sizes != nullptr && std::ranges::none_of(small_, test, &Case::sizes) &&
        std::ranges::count(points_, *sizes, &TurningPoint::sizes) == 0) {
      points_.push_back({*sizes, what, where, needs_a_loop, is_optional});
    }
  }

  void find_new_launches() {
    std::set<decltype(kernels_and_blocks({}))> known;
    std::size_t most = 0;
    for (const Case& small : small_) {
      known.insert(kernels_and_blocks(launches_at_(small.sizes)));
      most = std::max(most, launches_at_(small.sizes).size());
    }
    const Launches& named = last_.empty() ? launches_at_(problem_.round.sizes) : last_;
    const SourceLine where = named.empty() ? SourceLine() : named.back().where;
    add(
        [&](const Sizes& sizes) {
          return !known.contains(kernels_and_blocks(launches_at_(sizes)));
        },
        "`solve` launches other kernels, or blocks of another size, than in any of them", where,
        false, false);
    add([&](const Sizes& sizes) { return launches_at_(sizes).size() > most; },
        "`solve` makes more launches than in any of them", where, false, true);
    // With the other sizes small, one size can often go all the way, past a kernel's own limits.
    const double end = extent(path_.steps.back());
    add([&](const Sizes& sizes) { return !path_.size.empty() && extent(sizes) >= end; },
        fmt::format("{} is larger than in any of them", path_.size), where, false, true);
  }

  void find_end_of_growth(const LaunchShape& launch) {
    const std::uint64_t blocks = launch.grid.count();
    const Sizes& full =
        *first_step([&](const Sizes& sizes) { return blocks_at(sizes, launch) >= blocks; });
    const std::string what = fmt::format(
        "the grid on line {} has stopped growing at {} block{}, so each must do more of the work",
        launch.where.line, blocks, blocks == 1 ? "" : "s");
    // A grid that was never smaller does not say how much one block is meant to take at once: one
    // row, an element for each thread, or a vector for each.
    const bool is_fixed = std::ranges::all_of(
        small_, [&](const Case& small) { return blocks_at(small.sizes, launch) % blocks == 0; });
    const auto threads = static_cast<double>(launch.threads());
    const std::vector<double> limits =
        is_fixed ? std::vector{static_cast<double>(blocks), threads, 4 * threads,
                               4 * several_turns * threads}
                 : std::vector{extent(full), several_turns * extent(full)};
    for (const double limit : limits) {
      add(
          [&](const Sizes& sizes) {
            return extent(sizes) > limit && blocks_at(sizes, launch) >= blocks;
          },
          what, launch.where, true, limit == limits.back());
    }
  }

  void find_more_blocks(const LaunchShape& launch, std::uint64_t limit, const SourceLine& where,
                        const std::string& more) {
    for (const double times : {1.0, several_turns}) {
      add(
          [&](const Sizes& sizes) {
            return static_cast<double>(blocks_at(sizes, launch)) >
                   times * static_cast<double>(limit);
          },
          fmt::format("the launch on line {} has over {:.0f} blocks, {}", launch.where.line,
                      times * static_cast<double>(limit), more),
          where, where != launch.where, times > 1);
    }
  }

  const Problem& problem_;
  const SizePath& path_;
  const LaunchesAt& launches_at_;
  const Launches& last_;
  const std::vector<Case> small_;
  std::vector<TurningPoint> points_;
};

}  // namespace

std::vector<TurningPoint> turning_points(const Problem& problem, const SizePath& path,
                                         const LaunchesAt& launches_at,
                                         const DeviceProperties& card, bool threads_signal) {
  return Search(problem, path, launches_at).run(card, threads_signal);
}

}  // namespace labrun
