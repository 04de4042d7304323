// A Sitting: one examination under way. It starts each child as early as it can, and gathers what
// they report into an Observation.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "execute/compile_job.h"
#include "execute/examiner.h"
#include "execute/gpu_process.h"
#include "execute/simulation.h"

namespace labrun {

// Whatever keeps the file from being judged is thrown as an Error.
class Sitting {
 public:
  // Starts compiling. The Observation has the card to present if no GPU takes part.
  Sitting(const Examination& examination, Observation& observation);

  // `gpu` is null if the simulator was asked for, or if the examination awaits its GPU.
  void examine(std::unique_ptr<GpuProcess> gpu, bool gpu_required);
  void profile();

 private:
  CompileRequest request(const Source& source, Build build, int architecture) const;
  void announce(const std::string& what) const;

  // Both builds, or nothing if the file does not compile, which is then recorded.
  std::optional<Builds> student_builds(CompileJob& checked, CompileJob& optimised);

  // The builds for the card that the Observation names. If that card lacks something which the
  // exercise or the file needs, the course's card takes its place on the simulator.
  const Builds& builds_for_card(const Builds& usual);
  void stand_in_for_card(const std::string& lack);
  CardBuilds builds_to_simulate(const Builds& usual);

  // Adds to the Observation. Returns false if the trial failed.
  bool record(TrialReport report, const Trial& trial);

  void order_gpu();
  void give_up_gpu(const Error& reason);
  void submit_to_gpu(const Builds& student);
  bool gather_simulation(Simulation& simulation);
  void start_larger_cases(const CardBuilds& student);
  bool gather_larger_cases();
  // Leaves the rungs unverified if these are not the kernels that were checked and counted.
  void compare_kernels(const std::set<std::string>& launched, const Trial& trial);
  void gather_animation(Simulation& simulation);
  void gather_gpu();

  const Examination& examination_;
  const Problem& problem_;
  Observation& observation_;
  const DeviceProperties chosen_card_;
  Source reference_source_;
  CompileJob checked_;
  CompileJob optimised_;
  CompileJob reference_;
  std::map<int, Builds> by_architecture_;

  std::vector<Trial> trials_;  // The small ones. The last is the one that is counted on.
  std::optional<Trial> timed_;
  std::unique_ptr<GpuProcess> gpu_;
  bool gpu_required_ = false;
  bool gpu_ordered_ = false;

  std::optional<LargerCaseJob> larger_cases_;
  std::set<std::string> simulated_kernels_;
  std::string unsupported_;
  bool has_photo_pictures_ = false;
};

}  // namespace labrun
