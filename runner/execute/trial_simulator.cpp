#include "execute/trial_simulator.h"

#include <utility>

namespace labrun {

TrialSimulator::TrialSimulator(const Problem& problem, std::vector<Argument> arguments,
                               const Trial& trial, const Contents& inputs,
                               const std::shared_ptr<const sim::Program>& program, sim::Mode mode,
                               const sim::Conditions& conditions, std::size_t calls)
    : simulator(program, mode,
                sim::instruction_budget(static_cast<double>(calls) * problem.flops(trial.sizes),
                                        static_cast<double>(calls) * problem.bytes(trial.sizes)),
                conditions),
      arguments_(std::move(arguments)) {
  for (const Argument& argument : arguments_) {
    const Buffer buffer = buffer_for(argument, trial);
    buffers.push_back({buffer, simulator.allocate(buffer)});
  }
  write(inputs);
}

void TrialSimulator::write(const Contents& contents) {
  for (std::size_t index = 0; index < contents.size(); ++index) {
    if (!contents[index].empty()) {
      simulator.write(buffers[index].address, contents[index]);
    }
  }
}

Bytes TrialSimulator::read(std::size_t index) {
  Bytes contents(buffers[index].buffer.bytes);
  if (!contents.empty()) {
    simulator.read(buffers[index].address, contents);
  }
  return contents;
}

Contents TrialSimulator::read_those(bool (*wanted)(const Argument&)) {
  Contents contents(arguments_.size());
  for (std::size_t index = 0; index < arguments_.size(); ++index) {
    if (wanted(arguments_[index])) {
      contents[index] = read(index);
    }
  }
  return contents;
}

std::vector<Argument> writable_buffers_of(const Problem& problem) {
  std::vector<Argument> writable = buffers_of(problem);
  for (Argument& argument : writable) {
    if (argument.role == BufferRole::input) {
      argument.role = BufferRole::in_out;
    }
  }
  return writable;
}

Problem in_managed_memory(Problem problem) {
  for (Argument& argument : problem.arguments) {
    argument.memory = argument.is_buffer() ? MemoryKind::managed : argument.memory;
  }
  return problem;
}

Contents make_inputs(const Problem& problem, const Trial& trial, const Executable& reference,
                     const sim::Conditions& limits) {
  const std::vector<Argument> buffers = buffers_of(problem);
  Contents inputs;
  for (const Argument& argument : buffers) {
    inputs.push_back(starts_with_values(argument) ? make_input(problem, argument, trial) : Bytes());
  }
  if (reference.has_prepare()) {
    TrialSimulator bench(problem, writable_buffers_of(problem), trial, inputs, reference.program(),
                         sim::Mode::run, limits);
    reference.prepare(trial, bench.buffers, bench.simulator);
    inputs = bench.read_those(starts_with_values);
  }
  for (std::size_t index = 0; index < buffers.size(); ++index) {
    if (const auto saved = trial.saved.find(buffers[index].name); saved != trial.saved.end()) {
      inputs[index] = saved->second;
    }
  }
  return inputs;
}

}  // namespace labrun
