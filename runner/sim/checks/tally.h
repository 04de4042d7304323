// Counts what warps do, line by line, as Nsight Compute defines its counters.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "model/profile.h"
#include "sim/checks/data_flow.h"
#include "sim/checks/hidden_loads.h"
#include "sim/checks/ring_trace.h"
#include "sim/checks/trace.h"
#include "sim/machine/block.h"

namespace labrun::sim {

struct RequestCost {
  std::uint32_t actual = 0;
  std::uint32_t ideal = 0;
};

// The 32-byte sectors that a request to global memory touches.
RequestCost sectors_of(const Row& offsets, LaneMask lanes, std::uint32_t bytes);

// The passes through the 32 banks that a request to shared memory takes.
RequestCost wavefronts_of(const Row& offsets, LaneMask lanes, std::uint32_t bytes, bool is_store);

// An instruction mostly repeats its latest request at another place, and that costs the same.
struct LatestRequest {
  // The offsets are rounded down to multiples of `bytes`.
  RequestCost cost_of(const Row& offsets, LaneMask lanes, std::uint32_t bytes, AccessKind kind);

  Row pattern{};
  std::array<std::uint32_t, 3> form{};  // The other three arguments.
  RequestCost cost;
};

class Tally final : public Observer {
 public:
  explicit Tally(std::size_t sites) : lines_(sites) {}

  void on_copy(Range to, Range from, Site site) override;
  void on_fill(Range range, Site site) override;
  void on_host_write(Range range) override;
  void on_host_read(Range range) override;
  void on_instruction(Warp& warp, const Instruction& instruction, LaneMask lanes) override;
  void on_access(Warp& warp, const Instruction& instruction, const Access& access, Touch touch,
                 LaneMask unchanged) override;
  void on_branch(Warp& warp, const Instruction& instruction, LaneMask taken) override;
  void on_count(Warp& warp, const Instruction& instruction, std::uint64_t Counters::*counter,
                std::uint64_t amount) override;
  void on_copy_wait(Warp& warp, LaneMask lanes, std::uint32_t groups_left) override;
  void on_copies_to_barrier(Warp& warp, LaneMask lanes, Mbarrier& barrier,
                            std::uint32_t operation) override;
  void on_async_access(Warp& warp, const Instruction& instruction,
                       const AsyncAccess& access) override;
  void on_mbarrier(Warp& warp, const Instruction& instruction, LaneMask lanes, Mbarrier& barrier,
                   BarrierUse use) override;
  void on_wgmma(Warp& warp, const Instruction& instruction) override;
  void on_group(Warp& warp, const Instruction& instruction, LaneMask lanes, GroupUse use) override;
  void on_block_end(Block& block) override;
  void on_barrier_open(Block& block, unsigned id, const Barrier& barrier) override;

  // Returns false if the launch is left out.
  bool count_launch(const Launch& launch, const Image& image, int line);

  Profile profile(std::span<const SourceLine> sites, const std::string& file,
                  std::span<const KernelResources> kernels, const DeviceProperties& card) const;

  Trace trace;
  std::optional<DataFlow> flow;
  std::optional<UsefulWork> only;  // From an earlier run of the same case. The rest is not counted.

 private:
  struct Line {
    Counters counters;
    std::vector<WarpAccess> worst;
  };

  void count_atomic(Site site, const Access& access);
  Counters& at(Site site) { return line_at(site).counters; }
  Line& line_at(Site site) { return is_waste_ ? waste_ : useful_line_at(site); }
  Line& useful_line_at(Site site) { return lines_[site < lines_.size() ? site : 0]; }

  std::vector<Line> lines_;
  std::vector<LatestRequest> latest_;  // By instruction.
  RingTrace ring_;
  HiddenLoads hidden_loads_;
  Line waste_;
  bool is_waste_ = false;
  const std::vector<bool>* useful_ = nullptr;  // Of the running launch.
  std::size_t launches_ = 0;
  std::vector<KernelProfile> kernels_;
};

}  // namespace labrun::sim
