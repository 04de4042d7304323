#include "project/branch_search.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <tuple>

#include "execute/size_paths.h"
#include "project/branch_counts.h"
#include "project/range_changes.h"
#include "project/tolerance.h"
#include "support/error.h"

namespace labrun {
namespace {

constexpr std::uint64_t search_seed = 1;
// So many lanes go a way with one seed that some will with any other.
constexpr std::uint64_t enough_lanes = 16;
constexpr std::size_t most_found_cases = 12;
constexpr std::uint64_t instructions_for_a_probe = 60'000;
constexpr std::uint64_t instructions_for_a_candidate = 2'000'000;
constexpr std::uint64_t instructions_for_the_search = 24'000'000;
constexpr std::uint64_t instructions_for_a_start = 4000;
constexpr double bytes_for_an_instruction = 4;

std::uint64_t lanes_in(const BranchCounts& counts, const BranchCounts::key_type& test,
                       std::size_t way) {
  return counts.contains(test) ? counts.at(test).lanes.at(way) : 0;
}

class BranchSearch {
 public:
  BranchSearch(GraderDraft& draft, const Problem& bench, const LoadedFiles& files)
      : problem_(draft.problem), bench_(bench), files_(files) {}

  // Returns the case that is best to vary: a quick one that meets many tests, many times.
  std::optional<NamedCase> count_cases() {
    std::optional<NamedCase> probe;
    std::tuple<bool, std::size_t, double> best;
    for (const Case& each : small_cases(problem_)) {
      const NamedCase plain{.sizes = each.sizes, .seed = search_seed};
      const std::uint64_t before = spent_;
      if (const std::optional<BranchCounts> counts = run(plain, sim::Mode::run)) {
        add(*counts, 1);
        const std::tuple rank(spent_ - before < instructions_for_a_probe, counts->size(),
                              bytes_of_buffers(problem_, each.sizes));
        if (!probe || (std::get<0>(rank) && rank > best)) {
          probe = plain;
          best = rank;
        }
      }
    }
    for (const NamedCase& named : problem_.named_cases) {
      if (lacks_a_way({})) {
        add(run(named, sim::Mode::run).value_or(BranchCounts()), enough_lanes);
      }
    }
    return probe;
  }

  // A case that is found is varied in its turn, for the branches that lie inside its own.
  void search(const NamedCase& probe, const std::vector<RangeChange>& changes) {
    spent_ = 0;
    most_for_a_run_ = instructions_for_a_candidate;
    const std::size_t first_found = problem_.named_cases.size();
    vary(probe, changes);
    for (std::size_t index = first_found; index < problem_.named_cases.size(); ++index) {
      vary(NamedCase(problem_.named_cases[index]), changes);
    }
  }

  std::map<SourceLine, std::string> unreached() const {
    std::map<SourceLine, std::string> lines;
    for (const auto& [test, count] : total_) {
      if (std::ranges::min(count.lanes) == 0) {
        lines[{count.where.line, 0, count.where.file}] = count.text;
      }
    }
    return lines;
  }

 private:
  using Way = std::pair<BranchCounts::key_type, std::size_t>;

  // Empty if the file fails with these inputs.
  std::optional<BranchCounts> run(const NamedCase& named, sim::Mode mode) {
    BranchCounter counter;
    bool is_sound = false;
    try {
      const Trial trial = make_named_trial(problem_, named, search_seed);
      TrialSimulator bench(bench_, buffers_of(bench_), trial,
                           make_inputs(problem_, trial, files_.reference), files_.student.program(),
                           mode, {.card = course_card(), .most_instructions = most_for_a_run_});
      bench.simulator.attach(counter);
      const SolveOutcome outcome =
          files_.student.solve(trial, bench.buffers, bench.simulator, most_for_a_run_, &counter);
      is_sound = !has_error(outcome.findings) && !outcome.failed_call;
    } catch (const Error&) {
      is_sound = false;
    }
    spent_ += instructions_for_a_start + counter.instructions +
              static_cast<std::uint64_t>(bytes_of_buffers(problem_, named.sizes) /
                                         bytes_for_an_instruction);
    return is_sound ? std::optional(counter.counts()) : std::nullopt;
  }

  // A case with inputs of its own goes the same way at every check, so one lane of it is enough.
  void add(const BranchCounts& counts, std::uint64_t weight) {
    for (const auto& [test, count] : counts) {
      BranchCount& sum =
          total_.try_emplace(test, BranchCount{count.where, count.text}).first->second;
      sum.lanes = {sum.lanes[0] + weight * count.lanes[0], sum.lanes[1] + weight * count.lanes[1]};
    }
  }

  // A way that `base` goes, though seldom, is one like `if (i == 0)`, which no range changes.
  bool is_wanted(const BranchCounts::key_type& test, std::size_t way,
                 const BranchCounts& base) const {
    return lanes_in(total_, test, way) < enough_lanes && lanes_in(base, test, way) == 0;
  }

  bool lacks_a_way(const BranchCounts& base) const {
    return std::ranges::any_of(total_, [&](const auto& entry) {
      return is_wanted(entry.first, 0, base) || is_wanted(entry.first, 1, base);
    });
  }

  // The wanted ways that at least so many lanes go.
  std::set<Way> gains_in(const BranchCounts& counts, const BranchCounts& base,
                         std::uint64_t lanes) const {
    std::set<Way> gains;
    for (const auto& [test, count] : counts) {
      for (const std::size_t way : {0U, 1U}) {
        if (total_.contains(test) && is_wanted(test, way, base) && count.lanes.at(way) >= lanes) {
          gains.emplace(test, way);
        }
      }
    }
    return gains;
  }

  void vary(const NamedCase& from, const std::vector<RangeChange>& changes) {
    const BranchCounts base = run(from, sim::Mode::run).value_or(BranchCounts());
    std::vector<std::pair<NamedCase, BranchCounts>> faint;
    for (const RangeChange& change : changes) {
      if (spent_ > instructions_for_the_search || !lacks_a_way(base)) {
        break;
      }
      NamedCase candidate{.sizes = from.sizes, .seed = from.seed, .ranges = change};
      candidate.ranges.insert(from.ranges.begin(), from.ranges.end());
      const BranchCounts counts = run(candidate, sim::Mode::run).value_or(BranchCounts());
      if (!keep_gains(candidate, counts, base, enough_lanes) &&
          !gains_in(counts, base, 1).empty()) {
        faint.emplace_back(candidate, counts);
      }
    }
    for (const auto& [candidate, counts] : faint) {
      keep_gains(candidate, counts, base, 1);
    }
  }

  // Returns whether it has any. The case keeps only the ranges that they need.
  bool keep_gains(NamedCase candidate, const BranchCounts& counts, const BranchCounts& base,
                  std::uint64_t lanes) {
    const std::set<Way> gains = gains_in(counts, base, lanes);
    if (gains.empty() || spent_ > 2 * instructions_for_the_search) {
      return false;
    }
    for (const auto& [name, range] : RangeChange(candidate.ranges)) {
      candidate.ranges.erase(name);
      const BranchCounts without = run(candidate, sim::Mode::run).value_or(BranchCounts());
      if (!std::ranges::includes(gains_in(without, base, lanes), gains)) {
        candidate.ranges[name] = range;
      }
    }
    const auto line_of = [&counts](const Way& way) { return counts.at(way.first).where.line; };
    keep_if_fit(candidate, line_of(std::ranges::min(gains, {}, line_of)));
    return true;
  }

  void keep_if_fit(NamedCase found, int line) {
    std::vector<NamedCase>& cases = problem_.named_cases;
    const std::optional<BranchCounts> counts =
        found_ < most_found_cases ? run(found, sim::Mode::check) : std::nullopt;
    try {
      if (!counts || !widen_tolerances(problem_, found, files_)) {
        return;
      }
    } catch (const Error&) {
      return;  // The reference cannot take these inputs.
    }
    found.name = fmt::format("line_{}", line);
    for (int copy = 2; std::ranges::count(cases, found.name, &NamedCase::name) != 0; ++copy) {
      found.name = fmt::format("line_{}_{}", line, copy);
    }
    add(*counts, enough_lanes);
    cases.push_back(std::move(found));
    ++found_;
  }

  Problem& problem_;
  const Problem& bench_;
  const LoadedFiles& files_;
  BranchCounts total_;
  std::uint64_t most_for_a_run_ = instructions_for_the_search;
  std::uint64_t spent_ = 0;
  std::size_t found_ = 0;
};

}  // namespace

Words reach_branches(GraderDraft& draft, const Source& source, const Problem& bench,
                     const LoadedFiles& files) {
  BranchSearch search(draft, bench, files);
  if (const std::optional<NamedCase> probe = search.count_cases()) {
    search.search(*probe, range_changes(draft, source));
  }
  Words lines;
  for (const auto& [where, text] : search.unreached()) {
    lines.push_back(fmt::format("{}:{}: {}",
                                where.file.empty() ? source.path.filename().string() : where.file,
                                where.line, text));
  }
  return lines;
}

}  // namespace labrun
