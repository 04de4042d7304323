#include "judge/advice.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "judge/lane_pattern.h"
#include "model/warp_access.h"
#include "support/lists.h"
#include "support/wording.h"

namespace labrun {
namespace {

constexpr std::size_t most_advice = 3;
// A line's waste matters from this share of the whole kernel's traffic, or of its branches.
constexpr double notable_share = 0.25;
// Rows that start off a sector's edge waste less than this, and nothing can be done about them.
constexpr double notable_waste = 1.75;
// A small case is mostly edge, where the guard splits every warp.
constexpr std::uint64_t notable_splits = 256;
// A grid four times too large shows as this many idle warps, if each busy one makes three requests.
constexpr double notable_idle_share = 0.2;
// From this many FLOPs for each byte, a problem's speed depends on reuse more than on occupancy.
constexpr double reusable_intensity = 8;

struct Advice {
  double weight = 0;  // About the share of the kernel's cost that following it would save.
  Finding finding;
};

double real(std::uint64_t count) {
  return static_cast<double>(count);
}

class Adviser {
 public:
  Adviser(const Profile& profile, const Work& work, const std::vector<Evidence>& misses)
      : profile_(profile), totals_(profile.totals), work_(work), misses_(misses) {}

  std::vector<Finding> advise() {
    for (const LineProfile& line : profile_.lines) {
      for (const WarpAccess& access : line.worst) {
        consider_access(line, access);
      }
    }
    consider_divergence();
    consider_local_memory();
    consider_reuse();
    for (const KernelProfile& kernel : profile_.kernels) {
      consider_occupancy(kernel);
    }
    for (const Evidence& miss : misses_) {
      explain(miss);
    }
    std::ranges::stable_sort(advice_, std::ranges::greater(), &Advice::weight);
    advice_.resize(std::min(advice_.size(), most_advice));
    return mapped(advice_, &Advice::finding);
  }

 private:
  bool is_missed(FindingKind kind, int line) const {
    return std::ranges::any_of(misses_, [&](const Evidence& miss) {
      return measure_named(miss.measure).advice == kind && (miss.line == line || miss.line == 0);
    });
  }

  void add(double weight, FindingKind kind, int line, std::string message) {
    advice_.push_back({weight + (is_missed(kind, line) ? 1 : 0),
                       {.kind = kind, .message = std::move(message), .where = {.line = line}}});
  }

  double value_of(std::string_view measure) const {
    return measure_named(measure).value(profile_, work_);
  }

  int line_of(std::string_view measure) const {
    return measure_named(measure).line_to_blame(profile_);
  }

  void consider_access(const LineProfile& line, const WarpAccess& access) {
    const bool global = is_global(access.kind);
    const FindingKind kind = global ? FindingKind::uncoalesced : FindingKind::bank_conflict;
    const AccessCost cost = cost_of(line.counters, access.kind);
    if (access.cost <= access.ideal_cost) {
      return;
    }
    // A full wavefront carries as many bytes as four sectors.
    const double sectors = real(totals_.global_load_sectors + totals_.global_store_sectors);
    const double wavefronts =
        real(totals_.shared_load_wavefronts + totals_.shared_store_wavefronts);
    const double share = real(cost.actual - cost.ideal) /
                         (global ? sectors + wavefronts / 4 : wavefronts + sectors / 4);
    // Neighbouring bytes of a pixel are loaded one by one, and the cache serves all but the first.
    const bool narrow = global && access.bytes_per_lane < 4 && access.cost <= 4;
    const bool notable = share >= notable_share && !narrow &&
                         real(cost.actual) >= notable_waste * real(cost.ideal) &&
                         std::popcount(access.active_lanes) >= 8;
    if (notable || is_missed(kind, line.line)) {
      add(share, kind, line.line, describe_lanes(access));
    }
  }

  void consider_divergence() {
    const double lanes = value_of("active_lanes");
    const auto line =
        std::ranges::find(profile_.lines, line_of("divergent_branch_share"), &LineProfile::line);
    if (line == profile_.lines.end()) {
      return;
    }
    const bool notable = line->counters.divergent_branches >= notable_splits && lanes <= 24 &&
                         value_of("divergent_branch_share") >= notable_share;
    if (!notable && !is_missed(FindingKind::divergence, line->line)) {
      return;
    }
    add(1 - lanes / 32, FindingKind::divergence, line->line,
        fmt::format("The threads of a warp take different sides of this branch {} times out of {}. "
                    "That is called divergence: the warp runs one side after the other. On average "
                    "only {} of its 32 threads are active. Arrange the work so that neighbouring "
                    "threads take the same side.",
                    line->counters.divergent_branches, line->counters.branches, figure(lanes)));
  }

  void consider_local_memory() {
    const double local = real(totals_.local_bytes);
    const double global = real(totals_.global_load_bytes + totals_.global_store_bytes);
    const auto worst = std::ranges::max_element(profile_.kernels, {}, [](const auto& kernel) {
      return kernel.resources.spill_store_bytes;
    });
    if (worst != profile_.kernels.end() && worst->resources.spill_store_bytes > 0) {
      add(0.5, FindingKind::spill, worst->line,
          fmt::format("Each thread of {} needs more than its {} registers. So it spills {} bytes "
                      "to local memory, which is as slow as global memory. Use fewer values at the "
                      "same time, or allow each thread more registers.",
                      worst->name, worst->resources.registers, worst->resources.spill_store_bytes));
    } else if (local > global) {
      add(local / (local + global), FindingKind::spill, line_of("local_bytes"),
          "This line uses local memory, which is as slow as global memory. A thread's own array "
          "can stay in registers only if the compiler knows every index. Use constant indices, or "
          "loops with constant bounds that the compiler can unroll.");
    }
  }

  bool can_reuse() const {
    return work_.bytes > 0 && work_.flops >= reusable_intensity * work_.bytes;
  }

  void consider_reuse() {
    if (can_reuse() && value_of("global_load_bytes_per_flop") >= 2) {
      add(notable_share, FindingKind::low_reuse, line_of("global_load_bytes_per_flop"),
          fmt::format("The threads load {} times as many bytes as the problem has, because many "
                      "threads load the same values from global memory. Load such a value once for "
                      "the whole block, and reuse it from a tile in shared memory.",
                      figure(real(totals_.global_load_bytes) / work_.bytes)));
    }
  }

  void consider_occupancy(const KernelProfile& kernel) {
    if (kernel.grid.count() == 1) {
      return;
    }
    if (kernel.block.count() < 32) {
      add(1 - real(kernel.block.count()) / 32, FindingKind::low_occupancy, kernel.line,
          fmt::format(
              "A GPU runs threads in warps of 32. A block of {} fills only part of one warp, and "
              "the rest of that warp does nothing. Try blocks of 128 or 256 threads.",
              counted(kernel.block.count(), "thread")));
    } else if (kernel.occupancy.fraction < 0.2 && !can_reuse()) {
      add(notable_share, FindingKind::low_occupancy, kernel.line,
          fmt::format("{} has an occupancy of only {:.0f}%, limited by {}. So an SM holds few "
                      "warps, and has little to run while they wait for memory. `labrun profile` "
                      "shows what each block uses.",
                      kernel.name, 100 * kernel.occupancy.fraction, kernel.occupancy.limited_by));
    }
  }

  // Evidence can be missed by less than what is worth advice on its own.
  void explain(const Evidence& miss) {
    const Measure& measure = measure_named(miss.measure);
    if (!measure.advice || std::ranges::any_of(advice_, [&](const Advice& advice) {
          return advice.finding.kind == measure.advice;
        })) {
      return;
    }
    add(0, *measure.advice, miss.line,
        fmt::format("Over the whole kernel, {}{}.", measure.explain(miss.value),
                    miss.line > 0 ? ". This line is the largest cause" : ""));
  }

  const Profile& profile_;
  const Counters& totals_;
  const Work& work_;
  const std::vector<Evidence>& misses_;
  std::vector<Advice> advice_;
};

}  // namespace

std::vector<Finding> advise(const Profile& profile, const Work& work,
                            const std::vector<Evidence>& misses) {
  return Adviser(profile, work, misses).advise();
}

std::optional<Finding> advise_on_idle_warps(const Profile& profile) {
  if (profile.kernels.size() != 1 || profile.kernels[0].launches != 1) {
    return std::nullopt;
  }
  const KernelProfile& kernel = profile.kernels[0];
  const Counters& totals = profile.totals;
  const std::uint64_t warps = kernel.grid.count() * ((kernel.block.count() + 31) / 32);
  const std::uint64_t requests =
      totals.global_load_requests + totals.global_store_requests + totals.global_atomics;
  if (real(requests) > (1 - notable_idle_share) * real(warps)) {
    return std::nullopt;
  }
  return Finding{
      .kind = FindingKind::low_occupancy,
      .message = fmt::format(
          "On the small case that the simulator counts, this kernel has {} warps, but they use "
          "global memory only {} times. So many warps have nothing to do. If each thread does "
          "several elements, divide the number of blocks by that number.",
          warps, requests),
      .where = {.line = kernel.line}};
}

}  // namespace labrun
