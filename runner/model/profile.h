// A Profile: what the simulator counted while it ran one case. It holds counts and never a time.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/hardware.h"
#include "model/plan.h"

namespace labrun {

// A request is one warp executing one memory instruction. An `ideal` count is the fewest sectors
// or wavefronts that each request's distinct bytes could fit in. `bytes` add up over the lanes.
struct Counters {
  std::uint64_t global_load_requests = 0;
  std::uint64_t global_load_sectors = 0;
  std::uint64_t global_load_ideal_sectors = 0;
  std::uint64_t global_load_bytes = 0;
  std::uint64_t global_store_requests = 0;
  std::uint64_t global_store_sectors = 0;
  std::uint64_t global_store_ideal_sectors = 0;
  std::uint64_t global_store_bytes = 0;
  std::uint64_t shared_load_requests = 0;
  std::uint64_t shared_load_wavefronts = 0;
  std::uint64_t shared_load_ideal_wavefronts = 0;
  std::uint64_t shared_load_bytes = 0;
  std::uint64_t shared_store_requests = 0;
  std::uint64_t shared_store_wavefronts = 0;
  std::uint64_t shared_store_ideal_wavefronts = 0;
  std::uint64_t shared_store_bytes = 0;
  std::uint64_t local_bytes = 0;     // Loaded and stored.
  std::uint64_t global_atomics = 0;  // One for each lane.
  std::uint64_t shared_atomics = 0;
  std::uint64_t branches = 0;  // Conditional branches, one for each warp.
  std::uint64_t divergent_branches = 0;
  std::uint64_t barriers = 0;          // One for each warp that arrives.
  std::uint64_t skipped_barriers = 0;  // One for each thread that had ended when a barrier opened.
  std::uint64_t shuffles = 0;
  std::uint64_t flops = 0;                // Over the lanes; a multiply-add is two.
  std::uint64_t tensor_instructions = 0;  // mma and wmma.mma, one for each warp.
  std::uint64_t tensor_flops = 0;         // Their part of `flops`.
  std::uint64_t matrix_load_bytes = 0;    // The part of the loads made by ldmatrix and wmma.load.
  std::uint64_t async_copy_bytes = 0;     // The part of the global loads made by cp.async.
  std::uint64_t hidden_load_bytes = 0;    // The part of those under way beside tensor-core work.
  std::uint64_t mapped_bytes = 0;  // The part of the global accesses that is to pinned memory.
  std::uint64_t faulted_bytes =
      0;  // Pages of managed memory that were not on the GPU when touched.
  std::uint64_t bulk_load_bytes = 0;     // The part of the global loads made by TMA.
  std::uint64_t bulk_store_bytes = 0;    // The same for the stores.
  std::uint64_t hidden_store_bytes = 0;  // The part of those started while the warp's wgmma runs.
  std::uint64_t multicast_bytes = 0;     // The part of TMA's loads that lands in several blocks.
  std::uint64_t producer_bytes = 0;  // The part of them asked for by warps that multiply no matrix.
  std::uint64_t wgmma_flops = 0;     // The part of `tensor_flops` done by wgmma.
  std::uint64_t remote_shared_bytes = 0;  // Read or written in another block's shared memory.
  std::uint64_t mbarrier_waits = 0;       // One for each warp that sees a phase end.
  std::uint64_t warp_instructions = 0;
  std::uint64_t thread_instructions = 0;

  Counters& operator+=(const Counters& other);
};

struct CounterField {
  std::string_view name;  // As JSON output and course files spell it.
  std::uint64_t Counters::*member;
};

// Every member of Counters, in order.
std::span<const CounterField> counter_fields();

enum class AccessKind { global_load, global_store, shared_load, shared_store };

// One request, kept so that its lanes can be drawn over the sectors or banks that they touch.
struct WarpAccess {
  AccessKind kind = AccessKind::global_load;
  std::string buffer;
  Dim3 block;
  std::uint32_t warp = 0;
  std::uint32_t active_lanes = 0;  // Bit n is lane n.
  std::uint32_t bytes_per_lane = 0;
  std::array<std::uint32_t, 32> offsets{};  // In bytes from the start of the buffer.
  std::uint32_t cost = 0;                   // Sectors or wavefronts.
  std::uint32_t ideal_cost = 0;
};

// One warp at one instruction of a traced line.
struct WarpStep {
  std::uint32_t launch = 0;  // These count from 0.
  Dim3 block;
  std::uint32_t warp = 0;
  std::uint32_t turn = 0;  // How often this warp has done such a thing on this line before.
  std::uint32_t active_lanes = 0;
  std::optional<std::uint32_t> taken_lanes;  // For a branch: those that jumped.
  std::optional<WarpAccess> access;
};

struct LineProfile {
  int line = 0;  // In the checked file.
  Counters counters;
  std::vector<WarpAccess> worst;  // The most wasteful request of each kind on this line.
};

// The launches of one kernel with one shape of block.
struct KernelProfile {
  std::string name;  // As the source spells it.
  int line = 0;      // Of its first launch.
  std::uint64_t launches = 0;
  Dim3 grid;
  Dim3 block;
  std::uint32_t dynamic_shared_bytes = 0;
  KernelResources resources;
  Occupancy occupancy;
};

// What `solve` does around its kernels. The link is the bus between the host and the GPU.
struct HostCounters {
  std::uint64_t calls = 0;  // These two are as in the Plan.
  std::uint64_t touched_bytes = 0;
  std::uint64_t copied_bytes = 0;     // By cudaMemcpy, wherever from and to.
  std::uint64_t pageable_bytes = 0;   // The part of those that starts or ends in pageable memory.
  std::uint64_t link_bytes = 0;       // Copied, prefetched, mapped or faulted across the link.
  std::uint64_t allocated_bytes = 0;  // The most device and managed memory that it held at once.
  std::uint64_t unfreed_bytes = 0;  // Device memory that it left allocated, or host memory pinned.
  double overlap = 0;               // From 0 to 1; see sim/checks/overlap.h.
};

// A tile as a tensor copy has laid it out in shared memory.
struct TileLayout {
  std::string buffer;
  int line = 0;
  std::uint32_t address = 0;  // In the block's shared memory. The swizzle goes by this.
  std::uint32_t rows = 0;
  std::uint32_t row_bytes = 0;
  std::uint32_t element_bytes = 0;
  std::uint32_t swizzle_bytes = 0;  // 32, 64, 128, or 0 for none.
};

enum class RingAction { load, wait, multiply, arrive, store };

// One thing that a warp did. A stage is a barrier that loads report to, with the tiles they fill.
struct RingStep {
  std::uint32_t warp = 0;
  RingAction action = RingAction::load;
  int stage = -1;  // -1 if it concerns none.
  int line = 0;
};

// How TMA feeds a kernel. The tiles and the timeline are those of the first block that loads.
struct RingProfile {
  // The most loads that a block had started and not yet waited for, each on a barrier of its own.
  std::uint32_t stages_in_flight = 0;
  std::vector<TileLayout> tiles;   // One for each line and shape.
  std::vector<RingStep> timeline;  // One order that a GPU may take. It says nothing of time.
  bool timeline_cut = false;
};

struct Profile {
  Counters totals;
  std::vector<LineProfile> lines;  // In order of line.
  std::vector<KernelProfile> kernels;
  HostCounters host;
  std::vector<WarpStep> trace;  // In the order of execution, if a line was traced.
  bool trace_cut = false;       // There were more steps than were kept.
  RingProfile ring;
};

}  // namespace labrun
