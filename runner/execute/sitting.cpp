#include "execute/sitting.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "course/wording.h"
#include "execute/executable.h"
#include "execute/own_kernels.h"
#include "execute/simulated_trial.h"
#include "gpu/phase_log.h"
#include "model/cards.h"

namespace labrun {

Sitting::Sitting(const Examination& examination, Observation& observation)
    : examination_(examination),
      problem_(examination.problem),
      observation_(observation),
      chosen_card_(observation.device),
      reference_source_(read_source(problem_.reference)),
      checked_(request(examination.source, Build::checked, course_card().architecture()),
               Author::student),
      optimised_(request(examination.source, Build::optimised, course_card().architecture()),
                 Author::student),
      reference_(request(reference_source_, Build::trusted, course_card().architecture()),
                 Author::course) {
  announce("compiling");
}

void Sitting::examine(std::unique_ptr<GpuProcess> gpu, bool gpu_required) {
  gpu_ = std::move(gpu);
  gpu_required_ = gpu_required;
  if (examination_.only_case) {
    trials_.push_back(make_trial(problem_, *examination_.only_case, examination_.seed));
  } else {
    for (const Case& small : problem_.cases) {
      trials_.push_back(make_trial(problem_, small, examination_.seed));
    }
    trials_.push_back(make_trial(problem_, problem_.round, examination_.seed));
    if (problem_.timed) {
      timed_ = make_trial(problem_, *problem_.timed, examination_.seed);
    }
  }
  unsupported_ = problem_.gpu_only ? "" : too_large_to_simulate(problem_, trials_.back());

  order_gpu();  // So that the GPU works during the compile.
  const std::optional<Builds> student = student_builds(checked_, optimised_);
  if (!student) {
    return;
  }
  const CardBuilds simulated = builds_to_simulate(*student);
  std::optional<Simulation> simulation;
  if (unsupported_.empty() && !problem_.gpu_only) {
    simulation.emplace(problem_, Builds{reference_.result()}, simulated, trials_,
                       CardBuilds{course_card(), *student}, trials_.back());
    start_larger_cases(simulated);
    if (examination_.animates && problem_.animation) {
      simulation->start_animation(problem_, examination_.seed, Builds{reference_.result()},
                                  *student);
    }
  }
  // A case that is too large to be checked whole may still be seen to fail.
  if (!simulation && !gpu_ && !gpu_required_ && !problem_.gpu_only) {
    start_larger_cases(simulated);
  }
  observation_.findings = student->interpreted.advice;
  std::ranges::copy(student->optimised.advice, std::back_inserter(observation_.findings));
  if (examination_.compiled) {
    examination_.compiled(student->optimised);
  }

  // Launch gaps are the host's time, so they are measured once the simulator has left the cores.
  const bool gpu_waits = problem_.times_launch_gaps || !gpu_;
  if (!gpu_waits) {
    submit_to_gpu(*student);
  }
  if ((simulation && !gather_simulation(*simulation)) || !gather_larger_cases()) {
    return;
  }
  if (gpu_waits) {
    submit_to_gpu(*student);
  }
  if (gpu_) {
    gather_gpu();
  } else if (!unsupported_.empty()) {
    throw Error(simulation ? unsupported_ : unsupported_ + " Try smaller sizes, or use a GPU.");
  }
  if (problem_.gpu_only && !gpu_) {
    observation_.not_run = true;
    const std::string why = std::exchange(observation_.no_gpu, {});
    throw Error(fmt::format(
        "The file compiles, but was not run, which is not held against you. This "
        "exercise is judged on the GPU alone, and needs {}. {}",
        problem_.architecture.in_words(), as_sentence(why.empty() ? "no GPU was used" : why)));
  }
}

void Sitting::profile() {
  if (problem_.gpu_only) {
    throw Error(
        "This exercise is judged on the GPU alone, so the simulator has no counts of it. Try "
        "labrun profile --ncu.");
  }
  const Trial trial =
      make_trial(problem_, examination_.only_case.value_or(problem_.round), examination_.seed);
  if (const std::string refusal = too_large_to_simulate(problem_, trial); !refusal.empty()) {
    throw Error(refusal + " Try smaller sizes.");
  }
  const std::optional<Builds> student = student_builds(checked_, optimised_);
  if (!student) {
    return;
  }
  announce("counting on the simulator");
  const CardBuilds counted = builds_to_simulate(*student);
  Simulation simulation(problem_, Builds{reference_.result()}, counted, {}, counted, trial,
                        examination_.traced_line);
  record(simulation.count(), trial);
  if (!unsupported_.empty()) {
    throw Error(unsupported_);
  }
}

CompileRequest Sitting::request(const Source& source, Build build, int architecture) const {
  return {source, build, architecture, signature_of(problem_)};
}

void Sitting::announce(const std::string& what) const {
  log_phase(what);
  if (examination_.progress) {
    examination_.progress(what);
  }
}

std::optional<Builds> Sitting::student_builds(CompileJob& checked, CompileJob& optimised) {
  if (checked.result().ok() && optimised.result().ok()) {
    Builds builds{checked.result(), optimised.result(), {{"", examination_.source.text}}};
    for (const Header& header : examination_.source.headers) {
      builds.sources[header.name] = header.text;
    }
    return builds;
  }
  // Most mistakes show in both builds, and some in only one.
  observation_.findings = checked.result().findings;
  for (const Finding& finding : optimised.result().findings) {
    if (std::ranges::count(checked.result().findings, finding.where, &Finding::where) == 0) {
      observation_.findings.push_back(finding);
    }
  }
  return std::nullopt;
}

bool Sitting::record(TrialReport report, const Trial& trial) {
  const bool failed = has_error(report.findings);
  const auto earlier = static_cast<std::ptrdiff_t>(observation_.findings.size());
  for (Finding& finding : report.findings) {
    const auto first = observation_.findings.begin();
    if (std::none_of(first, first + earlier, [&](const Finding& known) {
          return known.kind == finding.kind && known.where == finding.where;
        })) {
      if (finding.test_case.empty()) {
        finding.test_case = describe(problem_, trial.sizes);
      }
      observation_.findings.push_back(std::move(finding));
    }
  }
  if (failed || observation_.printed.empty()) {
    observation_.printed = std::move(report.printed);
  }
  if (!report.pictures.empty() && !has_photo_pictures_) {
    observation_.pictures = std::move(report.pictures);
    has_photo_pictures_ = trial.has_photo();
  }
  if (report.figures) {
    observation_.figures = std::move(report.figures);
  }
  if (report.profile) {
    observation_.profile = std::move(report.profile);
    observation_.useful_profile = std::move(report.useful_profile);
    observation_.host_work = std::move(report.host_work);
    observation_.profile_sizes = trial.sizes;
  }
  if (unsupported_.empty()) {
    unsupported_ = std::move(report.unsupported);
  }
  return !failed;
}

void Sitting::order_gpu() {
  if (!gpu_ || std::exchange(gpu_ordered_, true)) {
    return;
  }
  GpuOrder order{problem_, trials_, timed_ || examination_.only_case};
  if (timed_) {
    order.trials.push_back(*timed_);
  }
  std::optional<CompileJob> reference;
  try {
    observation_.device = gpu_->properties();
    if (!problem_.architecture.suits(observation_.device)) {
      gpu_required_ = false;
      throw Error(fmt::format("the {} is not {}", observation_.device.name,
                              problem_.architecture.in_words()));
    }
    const int architecture = observation_.device.architecture();
    reference.emplace(request(reference_source_, Build::optimised, architecture), Author::course);
    // This fails if the toolkit cannot compile for the card.
    order.harness_cubin = own_cubin("harness.cu", architecture);
  } catch (const Error& reason) {
    give_up_gpu(reason);
    return;
  }
  observation_.backend = Backend::gpu;
  order.reference = {reference_.result(), reference->result()};
  if (examination_.pass_marks) {
    order.pass_marks = examination_.pass_marks(observation_.device.name);
  }
  gpu_->order(order);
}

void Sitting::give_up_gpu(const Error& reason) {
  if (gpu_required_) {
    throw Error(
        fmt::format("There is no usable GPU: {}. Use --backend sim to check on the "
                    "simulator.",
                    reason.what()));
  }
  gpu_.reset();
  observation_.backend = Backend::sim;
  observation_.device = chosen_card_;
  observation_.no_gpu = reason.what();
}

void Sitting::submit_to_gpu(const Builds& student) {
  if (gpu_required_ && !gpu_) {
    examination_.await_gpu();
    gpu_ = std::make_unique<GpuProcess>();
    order_gpu();
  }
  const Builds& builds = builds_for_card(student);
  if (gpu_) {
    gpu_->submit(builds);
  }
}

const Builds& Sitting::builds_for_card(const Builds& usual) {
  const int architecture = observation_.device.architecture();
  if (architecture == course_card().architecture()) {
    return usual;
  }
  if (!problem_.architecture.suits(observation_.device)) {
    stand_in_for_card(fmt::format("This exercise needs {}", problem_.architecture.in_words()));
    return usual;
  }
  if (!by_architecture_.contains(architecture)) {
    CompileJob checked(request(examination_.source, Build::checked, architecture), Author::student);
    CompileJob optimised(request(examination_.source, Build::optimised, architecture),
                         Author::student);
    by_architecture_[architecture] = {checked.result(), optimised.result(), usual.sources};
  }
  const Builds& builds = by_architecture_[architecture];
  // The file compiles for the course's card, so the fault is the other card's.
  for (const Compilation* build : {&builds.optimised, &builds.interpreted}) {
    if (!build->ok()) {
      const SourceLine& where = build->findings.front().where;
      stand_in_for_card(
          fmt::format("{} needs a feature of a later GPU", where.line != 0 && where.file.empty()
                                                               ? fmt::format("Line {}", where.line)
                                                               : "This file"));
      return usual;
    }
  }
  return builds;
}

void Sitting::stand_in_for_card(const std::string& lack) {
  const std::string why = fmt::format("{}, so the simulator's {} stands in for the {}", lack,
                                      course_card().name, observation_.device.name);
  gpu_.reset();
  gpu_required_ = false;
  observation_.backend = Backend::sim;
  observation_.device = course_card();
  observation_.no_gpu = problem_.gpu_only ? observation_.no_gpu : why;
}

// The simulator knows the instructions of no GPU that is later than the course's.
CardBuilds Sitting::builds_to_simulate(const Builds& usual) {
  const Builds& builds = builds_for_card(usual);
  return observation_.device.architecture() <= course_card().architecture()
             ? CardBuilds{observation_.device, builds}
             : CardBuilds{course_card(), usual};
}

bool Sitting::gather_simulation(Simulation& simulation) {
  announce("checking on the simulator");
  for (const Trial& trial : trials_) {
    TrialReport report = simulation.next_check();
    const bool ran = report.unsupported.empty();
    simulated_kernels_.merge(report.kernels);
    if (!record(std::move(report), trial)) {
      // Wrong physics is worth watching. After any other fault, there is nothing to see.
      if (first_error(observation_.findings)->kind == FindingKind::wrong_value) {
        gather_animation(simulation);
      }
      return false;
    }
    observation_.cases_passed += ran ? 1 : 0;
  }
  gather_animation(simulation);
  return record(simulation.count(), trials_.back());
}

void Sitting::start_larger_cases(const CardBuilds& student) {
  larger_cases_.emplace(problem_, examination_.seed, examination_.only_case,
                        Builds{reference_.result()}, student);
}

bool Sitting::gather_larger_cases() {
  if (!larger_cases_) {
    return true;
  }
  TrialReport report = larger_cases_->report();
  simulated_kernels_.merge(report.kernels);
  if (timed_ && unsupported_.empty()) {
    compare_kernels(report.timed_kernels, *timed_);
  }
  return record({.findings = std::move(report.findings)}, trials_.back());
}

void Sitting::compare_kernels(const std::set<std::string>& launched, const Trial& trial) {
  if (problem_.gpu_only || !observation_.unverified.empty() || launched.empty()) {
    return;
  }
  const std::string sizes = describe(problem_, trial.sizes);
  for (const std::string& kernel : launched) {
    if (!simulated_kernels_.contains(kernel)) {
      observation_.unverified = fmt::format(
          "With {}, solve launches {}, which no small case launched on the simulator, so that "
          "kernel was neither checked for races nor counted. Let small sizes use it too.",
          sizes, sim::source_name(kernel));
      return;
    }
  }
  const std::optional<Profile>& counted =
      observation_.useful_profile ? observation_.useful_profile : observation_.profile;
  if (timed_ && trial.sizes == timed_->sizes && counted &&
      std::ranges::none_of(counted->kernels, [&](const KernelProfile& kernel) {
        return launched.contains(kernel.resources.kernel);
      })) {
    observation_.unverified = fmt::format(
        "With {}, solve launches {}, and none of the kernels that were counted with {}. Let both "
        "sizes use the same kernel.",
        sizes, sim::source_name(*launched.begin()), describe(problem_, trials_.back().sizes));
  }
}

void Sitting::gather_animation(Simulation& simulation) {
  std::ranges::move(simulation.animation(), std::back_inserter(observation_.pictures));
}

void Sitting::gather_gpu() {
  announce("running on the GPU");
  try {
    gpu_->await_context();
  } catch (const Error& reason) {
    give_up_gpu(reason);
    if (!unsupported_.empty()) {
      throw Error(unsupported_);
    }
    return;
  }
  GpuReport report = gpu_->report();
  log_phase("the GPU has reported");
  if (!unsupported_.empty()) {
    observation_.unverified = unsupported_;
    observation_.findings.push_back({FindingKind::unsupported, unsupported_});
  }

  observation_.cases_passed = 0;
  for (std::size_t index = 0; index < report.trials.size(); ++index) {
    const Trial& trial = index < trials_.size() ? trials_[index] : timed_.value();
    compare_kernels(report.trials[index].kernels, trial);
    if (!record(std::move(report.trials[index]), trial)) {
      return;
    }
    ++observation_.cases_passed;
  }
  observation_.timing = report.timing;
  observation_.timing_sizes = timed_.value_or(trials_.back()).sizes;
  observation_.untimed = report.untimed;
  observation_.untimed_by_machine = report.untimed_by_machine;
}

}  // namespace labrun
