#include "sim/host_thread.h"

#include <algorithm>
#include <utility>

#include "sim/machine/access_groups.h"
#include "sim/machine/cluster.h"
#include "support/error.h"

namespace labrun::sim {

// Host code runs as a grid of one block of one thread.
struct HostThread::State {
  State(std::shared_ptr<const Program> program, HostEnvironment& environment)
      : machine(std::move(program), Mode::run, /*chosen=*/{}, &environment) {}

  Warp& warp() const { return cluster->blocks.front().warps.front(); }

  Machine machine;
  Launch launch;
  std::unique_ptr<Grid> grid;
  std::unique_ptr<Cluster> cluster;
};

HostThread::HostThread(std::shared_ptr<const Program> program, HostEnvironment& environment)
    : state_(std::make_unique<State>(std::move(program), environment)) {}

HostThread::~HostThread() = default;

void HostThread::attach(Observer& observer) {
  state_->machine.attach(observer, Observer::Detail::instructions);
}

void HostThread::call(const std::string& function, std::span<const std::uint64_t> arguments,
                      std::uint64_t instruction_budget) {
  State& state = *state_;
  const Image& image = state.machine.program->image(function);
  const std::vector<ptx::Variable>& parameters = image.routines[0].function->parameters;
  std::size_t words = 0;
  for (const ptx::Variable& parameter : parameters) {
    words += (parameter.bytes + 7) / 8;
  }
  if (words != arguments.size()) {
    throw Error(source_name(function) + " does not take the arguments that the exercise gives it.");
  }
  state.machine.budget = static_cast<std::int64_t>(instruction_budget);
  state.machine.stopped = false;
  state.cluster.reset();
  state.grid = std::make_unique<Grid>(state.machine, image, state.launch, 0);
  state.cluster = std::make_unique<Cluster>(*state.grid);
  state.cluster->start(0);
  RowIndex row = image.routines[0].first_row;
  for (const ptx::Variable& parameter : parameters) {
    for (std::uint32_t half = 0; half < rows_for(parameter.bytes); ++half) {
      state.warp().rows[row++][0] =
          static_cast<std::uint32_t>(arguments[half / 2] >> half % 2 * 32);
    }
    arguments = arguments.subspan((parameter.bytes + 7) / 8);
  }
  while (state.cluster->run() != Block::Outcome::finished && !state.machine.stopped) {
  }
}

void HostThread::stop() {
  state_->machine.stopped = true;
  if (state_->cluster) {
    state_->warp().interrupt();
  }
}

SourceLine HostThread::where() const {
  return state_->cluster ? state_->machine.line_of(state_->warp().current_site()) : SourceLine{};
}

bool HostThread::owns(Address address) const {
  return is_host_address(address);
}

bool HostThread::read(Address from, std::span<std::byte> bytes) const {
  const std::span<std::byte> memory = bytes_from(state_->warp(), 0, from);
  if (memory.size() >= bytes.size()) {
    std::copy_n(memory.begin(), bytes.size(), bytes.begin());
  }
  return memory.size() >= bytes.size();
}

bool HostThread::write(Address to, std::span<const std::byte> bytes) {
  const std::span<std::byte> memory = bytes_from(state_->warp(), 0, to);
  if (memory.size() >= bytes.size()) {
    std::ranges::copy(bytes, memory.begin());
  }
  return memory.size() >= bytes.size();
}

std::optional<std::string> HostThread::variable_at(Address address) const {
  const std::vector<const ptx::Variable*>& variables = state_->machine.program->variables;
  const ObjectId index = (id_of(address) ^ host_bit) - first_variable_id;
  if (index >= variables.size() || address != address_of(id_of(address))) {
    return std::nullopt;
  }
  return variables[index]->name;
}

std::optional<KernelSignature> HostThread::kernel_at(Address address) const {
  const ptx::Function* function = state_->machine.program->function_at(address);
  return function != nullptr && function->is_kernel ? std::optional(signature_of(*function))
                                                    : std::nullopt;
}

std::vector<Finding> HostThread::take_findings() {
  return state_->machine.take_findings();
}

std::string HostThread::take_printed() {
  return std::exchange(state_->machine.printed, {});
}

}  // namespace labrun::sim
