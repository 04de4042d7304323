// The simulator as a back end: a GPU that runs PTX warp by warp on the CPU.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>

#include "model/device.h"
#include "model/profile.h"
#include "sim/checks/useful_work.h"
#include "sim/machine/conditions.h"
#include "sim/program.h"

namespace labrun::sim {

class Observer;
struct KernelHeap;

// The warp instructions that a case with this much work may take before it counts as endless.
std::uint64_t instruction_budget(double flops, double bytes);

// One Simulator serves one case. Its calls throw Unsupported for what it cannot simulate.
class Simulator : public Device {
 public:
  Simulator(std::shared_ptr<const Program> program, Mode mode, std::uint64_t budget,
            const Conditions& conditions);
  ~Simulator() override;

  const DeviceProperties& properties() const override;
  Address allocate(const Buffer& buffer) override;
  void release(Address allocation) override;
  void set_pinned(Address allocation, bool pinned) override;
  std::optional<Allocation> symbol(const std::string& name) override;
  void write(Address to, std::span<const std::byte> bytes) override;
  void read(Address from, std::span<std::byte> bytes) override;
  std::optional<TensorMap> encode(const TiledTensor& tensor) override;
  bool run(const Plan& plan, std::size_t first) override;
  std::vector<Finding> take_findings() override;
  std::string take_printed() override;
  std::vector<Footprint> take_footprints() override;

  // For a whole program, which runs natively: an allocation whose bytes lie at `home`. Unless it is
  // pageable, its address is that of `home`, and kernels that miss it by up to `margin` bytes have
  // overrun it. The second does the same for a variable.
  Address borrow(const Buffer& buffer, std::byte* home, std::size_t margin);
  Address move_variable(Address variable, std::byte* home, std::size_t margin);
  // What a step has stopped for, if a GPU's error code names that.
  std::optional<FindingKind> fault() const;
  // Runs steps again, after one has faulted. The heap starts afresh.
  void resume();
  KernelHeap& heap();
  // In check mode, also fills in a Profile.
  void count_too();

  // Shows all that happens from now on, in full detail, to an observer that outlives those steps.
  void attach(Observer& observer);

  // In check mode, one flag for each byte of an allocation: whether anything has written it.
  std::vector<bool> written(Address allocation) const;

  // In check mode, once `solve` is over, looks for unwritten values in the outputs. One from an
  // absent lane of a shuffle is a finding, and any other is a suspect.
  std::vector<Finding> check_outputs();

  // Findings that are no errors in themselves, but explain a wrong result if there is one.
  std::vector<Finding> take_suspects();
  Doubts doubts() const;
  std::uint64_t instructions_run() const;

  // In a sample, gives a buffer its values. `fill` is asked for bytes from a given start. If it is
  // empty, the values are unknown.
  void supply(Address allocation, std::function<void(std::size_t, std::span<std::byte>)> fill);
  // In a sample, the steps so far that were launches, each with the instructions of its
  // first block, or 0 if that did not run to its end.
  const std::vector<std::pair<Step, std::uint64_t>>& launches() const;

  // In count mode. After the inputs are in place, the first lets the second be asked. Its answer
  // can be given to another Simulator that is about to run the same case.
  void follow_data();
  UsefulWork useful_work() const;
  void count_only(UsefulWork work);

  // In count mode, keeps up to `most_steps` of what warps do on this line of the checked file.
  void trace_line(int line, std::size_t most_steps);

  // In count mode, everything so far. `kernels` gives each kernel's registers and spills, and
  // `plan` what only the host has seen. Its lines are those of `file`, as a SourceLine names it.
  Profile profile(std::span<const KernelResources> kernels, const Plan& plan = {},
                  const std::string& file = {}) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace labrun::sim
