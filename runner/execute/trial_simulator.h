// A simulator with a trial's buffers in it.
#pragma once

#include <memory>
#include <vector>

#include "execute/executable.h"
#include "model/cards.h"
#include "sim/simulator.h"

namespace labrun {

// What each buffer holds, in the order of buffers_of. An empty one is left as it is.
using Contents = std::vector<Bytes>;

class TrialSimulator {
 public:
  // `calls` is how often the simulator must be able to run this trial's `solve`.
  TrialSimulator(const Problem& problem, std::vector<Argument> arguments, const Trial& trial,
                 const Contents& inputs, const std::shared_ptr<const sim::Program>& program,
                 sim::Mode mode, const sim::Conditions& conditions, std::size_t calls = 1);

  void write(const Contents& contents);
  Bytes read(std::size_t index);
  Contents read_those(bool (*wanted)(const Argument&));

  sim::Simulator simulator;
  std::vector<Allocation> buffers;

 private:
  std::vector<Argument> arguments_;
};

// The problem's buffers as the reference's `prepare` and `draw` see them: free to change.
std::vector<Argument> writable_buffers_of(const Problem& problem);

// The problem as its `against` sees it, which may touch the buffers from host code or from kernels.
Problem in_managed_memory(Problem problem);

// Saved, or else random and then changed by the reference's `prepare`, if it has one.
Contents make_inputs(const Problem& problem, const Trial& trial, const Executable& reference,
                     const sim::Conditions& limits = {course_card()});

}  // namespace labrun
