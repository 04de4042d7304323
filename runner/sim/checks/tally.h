// Counts what warps do, line by line, as Nsight Compute defines its counters.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "model/profile.h"
#include "sim/checks/data_flow.h"
#include "sim/checks/trace.h"
#include "sim/machine/region.h"

namespace labrun::sim {

struct RequestCost {
  std::uint32_t actual = 0;
  std::uint32_t ideal = 0;
};

// The 32-byte sectors that a request to global memory touches.
RequestCost sectors_of(const Row& offsets, LaneMask lanes, std::uint32_t bytes);

// The passes through the 32 banks that a request to shared memory takes.
RequestCost wavefronts_of(const Row& offsets, LaneMask lanes, std::uint32_t bytes, bool is_store);

class Tally {
 public:
  explicit Tally(std::size_t sites) : lines_(sites) {}

  Counters& at(Site site) { return line_at(site).counters; }

  void count_instruction(const Warp& warp, Site site, const Instruction& instruction,
                         LaneMask lanes, std::uint32_t index) {
    if (flow) {
      flow->note_instruction(index);
    }
    is_waste_ = useful_ != nullptr && (useful_->empty() || !(*useful_)[index]);
    if (instruction.counted) {
      if (trace.watches(site)) [[unlikely]] {
        trace.note_instruction(warp, instruction, lanes);
      }
      Counters& counters = at(site);
      ++counters.warp_instructions;
      counters.thread_instructions += lane_count(lanes);
      counters.flops += std::uint64_t{instruction.flops} * lane_count(lanes);
    }
  }

  void count_access(const Warp& warp, const Instruction& instruction, const Access& access,
                    bool is_store, LaneMask unchanged);
  void count_branch(const Warp& warp, Site site, LaneMask taken);
  void count_atomic(Site site, const Access& access);
  // Returns false if the launch is left out.
  bool count_launch(const Launch& launch, const Image& image, int line);

  Profile profile(std::span<const SourceLine> sites, std::span<const KernelResources> kernels,
                  const DeviceProperties& card) const;

  Trace trace;
  std::optional<DataFlow> flow;
  std::optional<UsefulWork> only;  // From an earlier run of the same case. The rest is not counted.

 private:
  struct Line {
    Counters counters;
    std::vector<WarpAccess> worst;
  };

  Line& line_at(Site site) { return is_waste_ ? waste_ : lines_[site < lines_.size() ? site : 0]; }

  std::vector<Line> lines_;
  Line waste_;
  bool is_waste_ = false;
  const std::vector<bool>* useful_ = nullptr;  // Of the running launch.
  std::size_t launches_ = 0;
  std::vector<KernelProfile> kernels_;
};

}  // namespace labrun::sim
