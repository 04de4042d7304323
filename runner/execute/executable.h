// A compiled file whose `solve` can be called on a back end, with a trial's arguments.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "execute/messages.h"
#include "runtime/run_solve.h"

namespace labrun {

class Executable {
 public:
  // The optimised build may be empty. It only says which launches a GPU would refuse.
  Executable(const Problem& problem, const Builds& builds);

  const std::shared_ptr<const sim::Program>& program() const { return program_; }

  // `buffers` are the trial's, in the order of buffers_of.
  SolveOutcome solve(const Trial& trial, const std::vector<Allocation>& buffers, Device& device,
                     std::optional<std::uint64_t> most_instructions = {},
                     sim::Observer* host_observer = nullptr) const;

  // These are for the course's reference, whose every fault is an Error.
  const Executable& against() const { return *against_; }  // If its builds have that too.
  bool has_prepare() const { return !prepare_.empty(); }
  void prepare(const Trial& trial, const std::vector<Allocation>& buffers, Device& device) const;
  // Has the reference draw a frame of the problem's animation, counted from 1. Frame 0 sets the
  // scene.
  void draw(const Trial& trial, const std::vector<Allocation>& buffers, const Allocation& picture,
            std::size_t frame, Device& device) const;
  Plan solve_as_reference(const Trial& trial, const std::vector<Allocation>& buffers,
                          Device& device,
                          std::optional<std::uint64_t> most_instructions = {}) const;

 private:
  SolveCall call_of(const std::string& function, const Trial& trial,
                    const std::vector<Allocation>& buffers) const;
  void require_success(const SolveOutcome& outcome, const Trial& trial) const;

  Problem problem_;
  std::shared_ptr<const sim::Program> program_;
  std::shared_ptr<const sim::Program> host_program_;
  std::vector<KernelResources> kernels_;
  std::string solve_;
  std::string prepare_;
  std::string draw_;
  std::shared_ptr<const Executable> against_;
};

// The findings, the printed text and the kernels of one call of `solve`.
TrialReport report_of(const SolveOutcome& outcome);

}  // namespace labrun
