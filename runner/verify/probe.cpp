#include "verify/probe.h"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <map>
#include <set>

#include "support/worker_pool.h"
#include "verify/mutants.h"
#include "verify/shipped_sources.h"

namespace labrun {
namespace {

// They take turns on the GPU. This many keep it busy, and their contexts fit a small card.
constexpr unsigned most_on_gpu = 4;

Claim decided(const Probe& probe) {
  const auto start = std::chrono::steady_clock::now();
  Claim claim = probe.claim;
  try {
    probe.decide(claim);
  } catch (const NotRun&) {
    // A file that has reached its own rung was only being tried on the next exercise.
    (claim.rung.empty() ? claim.not_run : claim.needs_gpu) = true;
  } catch (const Error& failure) {
    claim.not_judged = failure.what();
  }
  claim.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return claim;
}

// The grader's probe is the last.
std::vector<Probe> probes_of(const Conditions& conditions, const Exercise& exercise) {
  std::vector<Probe> probes{starter_probe(conditions, exercise)};
  if (std::filesystem::is_directory(conditions.course->solutions_folder())) {
    std::ranges::move(solution_probes(conditions, exercise), std::back_inserter(probes));
  }
  probes.push_back(mutant_probe(conditions, exercise));
  return probes;
}

// A starter may be the solution of the last rung with no points. That claim holds only if the file
// is correct and stops there, which is all that is asked of a starter. Gives its probe, or 0.
std::size_t probe_that_covers_starter(const Exercise& exercise, const std::vector<Probe>& probes) {
  const std::size_t index = exercise.first_paid_rung();
  return !exercise.worksheet && index < exercise.rungs.size() && index < probes.size() &&
                 probes[index].claim.subject == probes[0].claim.subject
             ? index
             : 0;
}

// A worker serves one verification, and so loads its course once.
const WorkerJob<ProbeRequest, Claim> probe_job("probe", [](const ProbeRequest& request,
                                                           const StepReport&) {
  static const Course course = load_course(request.course);
  const Conditions conditions{&course, request.seed, request.has_gpu, request.card};
  return decided(probes_of(conditions, course.exercise(request.exercise)).at(request.probe));
});

}  // namespace

Claim claim_about(const Course& course, std::string exercise, std::string kind,
                  const std::filesystem::path& file) {
  return {std::move(exercise), std::move(kind), file.lexically_relative(course.root).string()};
}

std::string in_one_line(const Finding& finding) {
  return fmt::format("{}{}{}: {}", name_of(finding.kind),
                     finding.where.line > 0 ? fmt::format(" on line {}", finding.where.line) : "",
                     finding.test_case.empty() ? "" : " with " + finding.test_case,
                     finding.message);
}

std::vector<Claim> run_probes(
    const Conditions& conditions, const std::vector<const Exercise*>& exercises,
    const std::function<void(const Claim&, std::size_t done, std::size_t all)>& progress) {
  std::vector<ProbeRequest> requests;
  std::vector<Claim> undecided;
  std::vector<std::size_t> on_simulator;
  std::vector<std::size_t> on_gpu;
  std::map<std::size_t, std::size_t> covered;  // From a starter's claim to a solution's.
  std::set<std::filesystem::path> graders;
  for (const Exercise* exercise : exercises) {
    std::vector<Probe> probes = probes_of(conditions, *exercise);
    // What is rejected depends on the grader alone.
    if (!graders.insert(exercise->grader).second) {
      probes.pop_back();
    }
    if (const std::size_t cover = probe_that_covers_starter(*exercise, probes); cover != 0) {
      covered[requests.size()] = requests.size() + cover;
    }
    for (std::size_t index = 0; index < probes.size(); ++index) {
      if (!covered.contains(requests.size())) {
        (probes[index].uses_gpu ? on_gpu : on_simulator).push_back(requests.size());
      }
      requests.push_back({conditions.course->root, exercise->id(), index, conditions.seed,
                          conditions.has_gpu, conditions.card});
      undecided.push_back(probes[index].claim);
    }
  }

  std::vector<Claim> claims(requests.size());
  std::size_t done = 0;
  const auto decide = [&](const std::vector<std::size_t>& chosen, unsigned at_once) {
    run_side_by_side(chosen.size(), at_once, [&](std::size_t turn, WorkerPool& pool) {
      const std::size_t index = chosen[turn];
      try {
        claims[index] = pool.run(probe_job, requests[index]);
      } catch (const Error& failure) {
        claims[index] = undecided[index];
        claims[index].not_judged = failure.what();
      }
      return [&, index] {
        if (progress) {
          progress(claims[index], std::min(++done, claims.size()), claims.size());
        }
        return true;
      };
    });
  };
  decide(on_simulator, default_workers());
  // Afterwards, because a busy host would add to the launch gaps that some graders time.
  decide(on_gpu, std::min(default_workers(), most_on_gpu));

  // Its neighbours may have disturbed a timing or taken the GPU's memory, so it gets a turn alone.
  std::erase_if(on_gpu, [&](std::size_t index) {
    return claims[index].holds() || (claims[index].not_judged.empty() && !claims[index].speed);
  });
  decide(on_gpu, 1);

  for (const auto& [starter, solution] : covered) {
    if (const Claim& cover = claims[solution]; cover.holds()) {
      claims[starter] = undecided[starter];
      claims[starter].needs_gpu = cover.needs_gpu;
      claims[starter].not_run = cover.not_run;
      claims[starter].next_mark = cover.next_mark;
      if (progress) {
        progress(claims[starter], std::min(++done, claims.size()), claims.size());
      }
    } else {
      decide({starter}, 1);
    }
  }
  return claims;
}

}  // namespace labrun
