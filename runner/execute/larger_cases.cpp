#include "execute/larger_cases.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "execute/turning_points.h"
#include "support/error.h"
#include "support/phase_log.h"

namespace labrun {
namespace {

constexpr unsigned sampled_blocks = 3;
constexpr int few_multiprocessors = 4;

// What one way of running larger cases may cost. It is counted in instructions, and never in time,
// so that a verdict is the same on every machine.
struct Allowance {
  sim::Mode mode;
  double bytes = 0;  // These three are for one case.
  double flops = 0;
  std::uint64_t warps = 0;
  std::uint64_t instructions = 0;  // What is left for all.
};

constexpr Allowance with_all_checks{sim::Mode::check, 6 << 20, 4e7, 20'000, 6'000'000};
constexpr Allowance values_only{sim::Mode::run, 256 << 20, 4e8, 1'100'000, 20'000'000};
// For a file that is most likely wrong, and for a case that the user has asked for.
constexpr Allowance to_be_sure{sim::Mode::run, 400 << 20, 2e9, 2'200'000, 120'000'000};

// What a case will cost is told from one that is so many times smaller.
constexpr double rehearsal_share = 16;

class LargerCases {
 public:
  LargerCases(const Problem& problem, std::uint64_t seed, const std::optional<Case>& only_case,
              const LoadedFiles& files, const DeviceProperties& card)
      : problem_(problem),
        seed_(seed),
        only_case_(only_case),
        files_(files),
        usual_multiprocessors_(card.multiprocessors),
        card_(card),
        largest_(only_case.value_or(problem.timed.value_or(problem.round))),
        sample_(sample(largest_.sizes, sampled_blocks)) {}

  TrialReport run() && {
    log_phase("sampled " + describe(problem_, largest_.sizes));
    for (const LaunchShape& launch : sample_.launches) {
      report_.timed_kernels.insert(launch.kernel);
    }
    if (only_case_ && !too_large_to_simulate(problem_, trial_of(largest_)).empty()) {
      try_case(largest_, {}, sure_);
    }
    if (choose_small_card()) {
      try_on_small_card();
    }
    // These come before the sample's own faults, since they show one at a smaller size.
    for (SizePath& path : only_case_ ? std::vector<SizePath>() : size_paths(problem_)) {
      follow(std::move(path));
    }
    if (report_.findings.empty()) {
      judge_sample();
    }
    return std::move(report_);
  }

 private:
  Trial trial_of(const Case& test_case) const { return make_trial(problem_, test_case, seed_); }
  bool has_small_card() const { return card_.multiprocessors != usual_multiprocessors_; }

  SampleRun sample(const Sizes& sizes, unsigned blocks) const {
    return run_sample(problem_, trial_of({sizes}), files_.reference, files_.student, card_, blocks);
  }

  const SampleRun& outline(const Sizes& sizes) {
    if (!outlines_.contains(sizes)) {
      outlines_[sizes] = sample(sizes, 0);
    }
    return outlines_[sizes];
  }

  // A grid that is sized to the GPU loops much sooner on a small one.
  bool choose_small_card() {
    card_.multiprocessors = few_multiprocessors;
    const SampleRun small = sample(largest_.sizes, 0);
    if (small.launches == sample_.launches || !small.errors.empty() || !sample_.errors.empty()) {
      card_.multiprocessors = usual_multiprocessors_;
    }
    outlines_.clear();
    return has_small_card();
  }

  // The largest case that can have all checks, and for its values the largest of all.
  void try_on_small_card() {
    std::vector<Case> cases = only_case_ ? std::vector{*only_case_} : small_cases(problem_);
    std::ranges::stable_sort(cases, std::greater(), [&](const Case& each) {
      return bytes_of_buffers(problem_, each.sizes);
    });
    bool has_values = false;
    for (const Case& each : cases) {
      if (try_case(each, {}, checked_)) {
        return;
      }
      has_values = has_values || try_case(each, {}, unchecked_);
    }
  }

  void follow(SizePath path) {
    while (!path.steps.empty() && outline(path.steps.back()).ran_out) {
      path.steps.resize(path.steps.size() * 2 / 3);
    }
    if (path.steps.empty() || !report_.findings.empty()) {
      return;
    }
    const LaunchesAt launches_at = [this](const Sizes& sizes) -> auto& {
      return outline(sizes).launches;
    };
    for (const TurningPoint& point :
         turning_points(problem_, path, launches_at, card_, sample_.threads_signal)) {
      const Case test_case{point.sizes, largest_.integers};
      if (try_case(test_case, point, checked_) || point.is_optional) {
        continue;
      }
      if (seems_to_have_no_loop(point)) {
        try_case(test_case, point, sure_);
      } else if (rehearse(path, point)) {
        try_case(test_case, point, unchecked_);
      }
    }
    pass_16_bits(path);
  }

  // An index that is kept in a short wraps around at a size that no launch gives away.
  void pass_16_bits(const SizePath& path) {
    for (const std::int32_t limit : {32'767, 65'535}) {
      const auto fits = [&](const Sizes& sizes) {
        return sample(sizes, sampled_blocks).narrowed.value <= limit;
      };
      if (!report_.findings.empty() || sample_.narrowed.value <= limit ||
          !fits(problem_.round.sizes) || fits(path.steps.back())) {
        continue;
      }
      const Case test_case{*std::ranges::partition_point(path.steps, fits), largest_.integers};
      const SourceLine& where = sample_.narrowed.where;
      const TurningPoint point{
          test_case.sizes,
          fmt::format("line {} puts a number above {} into a short or a char", where.line, limit),
          where};
      if (!try_case(test_case, point, checked_)) {
        try_case(test_case, point, unchecked_);
      }
    }
  }

  // A grid that has stopped growing must do more at the timed size than just past that point.
  bool seems_to_have_no_loop(const TurningPoint& point) {
    if (!point.needs_a_loop || point.sizes == largest_.sizes || has_small_card()) {
      return false;
    }
    const SampleRun early = sample(point.sizes, sampled_blocks);
    const auto work = [&](const SampleRun& run) {
      return run.instructions.contains(point.where) ? run.instructions.at(point.where) : 0;
    };
    return work(sample_) != 0 && work(sample_) <= work(early);
  }

  // Whether a much smaller case fits in its share of what is left.
  bool rehearse(const SizePath& path, const TurningPoint& point) {
    const double bytes = bytes_of_buffers(problem_, point.sizes);
    const auto step = std::ranges::partition_point(path.steps, [&](const Sizes& sizes) {
      return bytes_of_buffers(problem_, sizes) < bytes / rehearsal_share;
    });
    Allowance share = unchecked_;
    share.instructions = static_cast<std::uint64_t>(static_cast<double>(share.instructions) *
                                                    bytes_of_buffers(problem_, *step) / bytes);
    return can_afford(unchecked_, point.sizes) && try_case({*step, largest_.integers}, {}, share) &&
           share.instructions > 0;
  }

  bool can_afford(const Allowance& allowance, const Sizes& sizes) {
    std::uint64_t warps = 0;
    for (const LaunchShape& launch : outline(sizes).launches) {
      warps += launch.grid.count() * ((launch.block.count() + 31) / 32);
    }
    return allowance.instructions > 0 && bytes_of_buffers(problem_, sizes) <= allowance.bytes &&
           problem_.flops(sizes) <= allowance.flops && warps <= allowance.warps;
  }

  // Returns false if the case is still open.
  bool try_case(const Case& test_case, const TurningPoint& point, Allowance& allowance) {
    if (!report_.findings.empty() || !can_afford(allowance, test_case.sizes)) {
      return !report_.findings.empty();
    }
    const sim::Conditions conditions{
        .card = card_,
        .memory_limit = 2 * static_cast<std::size_t>(allowance.bytes) + sim::max_simulated_bytes,
        .most_instructions = allowance.instructions};
    CaseRun run;
    try {
      run = run_on_simulator(problem_, trial_of(test_case), files_, allowance.mode, conditions);
    } catch (const Error&) {
      log_phase("gave up " + describe(problem_, test_case.sizes));
      allowance.instructions = 0;  // The reference or the simulator has met a limit.
      return false;
    }
    log_phase(fmt::format("tried {} in {} instructions", describe(problem_, test_case.sizes),
                          run.instructions));
    allowance.instructions -= std::min(run.instructions, allowance.instructions);
    const bool is_stuck = run.doubts.waits_for_room && !has_small_card();
    if (!is_stuck &&
        std::ranges::count(run.report.findings, FindingKind::timeout, &Finding::kind) != 0) {
      return false;
    }
    report_.kernels.merge(run.report.kernels);
    add_errors(run.report.findings, test_case.sizes, point);
    return true;
  }

  void judge_sample() {
    card_.multiprocessors = usual_multiprocessors_;
    add_errors(sample_.errors, largest_.sizes, {});
    const std::vector<LaunchShape>& usual = outline(problem_.round.sizes).launches;
    if (sample_.is_complete && !sample_.has_steps && !usual.empty()) {
      add_errors(
          {{FindingKind::unwritten_output,
            "`solve` returns without this launch or any other, so nothing writes the output.",
            usual.front().where}},
          largest_.sizes, {});
    }
  }

  void add_errors(std::vector<Finding> findings, const Sizes& sizes, const TurningPoint& point) {
    std::erase_if(findings, [](const Finding& finding) { return !is_error(finding.kind); });
    if (findings.empty()) {
      return;
    }
    const std::vector<LaunchShape>& launches = outline(sizes).launches;
    const SourceLine launch =
        point.where.line != 0 || launches.empty() ? point.where : launches.back().where;
    for (Finding& finding : findings) {
      finding.test_case = describe(problem_, sizes);
      finding.where = finding.where.line != 0 ? finding.where : launch;
    }
    std::string& message = findings.front().message;
    if (has_small_card()) {
      message += fmt::format(
          " This shows on a GPU with {} SMs. `solve` sizes a grid to the GPU, so a large GPU meets "
          "the same fault on more data.",
          few_multiprocessors);
    }
    if (!only_case_) {
      const bool is_timed = problem_.timed && sizes == problem_.timed->sizes;
      const std::string what = point.what.empty() && is_timed ? "the file is timed" : point.what;
      std::string option = findings.front().test_case;
      std::erase(option, ' ');
      message += what.empty() ? "" : fmt::format(" The small cases pass. At this size, {}.", what);
      message += fmt::format(" To try just this case, add --size {}.", option);
    }
    report_.findings = std::move(findings);
  }

  const Problem& problem_;
  const std::uint64_t seed_;
  const std::optional<Case>& only_case_;
  const LoadedFiles& files_;
  const int usual_multiprocessors_;
  DeviceProperties card_;
  const Case largest_;
  const SampleRun sample_;
  std::map<Sizes, SampleRun> outlines_;  // Of runs with no blocks.
  Allowance checked_ = with_all_checks;
  Allowance unchecked_ = values_only;
  Allowance sure_ = to_be_sure;
  TrialReport report_;
};

}  // namespace

TrialReport check_larger_cases(const Problem& problem, std::uint64_t seed,
                               const std::optional<Case>& only_case, const LoadedFiles& files,
                               const DeviceProperties& card) {
  if (problem.simulator_only && !problem.timed && !only_case) {
    return {};  // No larger case will ever run.
  }
  // Host code is too slow for these, so a kernel that agrees with it stands in.
  Problem quick = problem;
  if (!problem.simulator_only) {
    quick.against.clear();
  }
  return LargerCases(quick, seed, only_case, files, card).run();
}

}  // namespace labrun
