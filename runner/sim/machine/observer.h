// An Observer is told what a simulated GPU does. The race detector and the counters are observers,
// and the machine and its instructions know none of them by name.
#pragma once

#include "model/profile.h"
#include "sim/code/matrix_layout.h"
#include "sim/machine/region.h"

namespace labrun::sim {

class Grid;
struct Arrival;
struct Barrier;
struct Mbarrier;

struct Range {
  Region& region;
  std::size_t first = 0;
  std::size_t bytes = 0;
};

struct Extent {
  std::uint32_t first = 0;  // In the region's data.
  std::uint32_t bytes = 0;
};

// How a tensor copy lays a tile out, or how a wgmma descriptor says that it lies.
struct TileForm {
  std::uint32_t address = 0;
  std::uint32_t swizzle_bytes = 0;
  std::uint32_t element_bytes = 0;
  std::uint32_t rows = 0;
  std::uint32_t row_bytes = 0;         // Of a copy.
  std::uint32_t eight_rows_bytes = 0;  // Of a descriptor: from one group of 8 rows to the next.
  bool transposed = false;
};

// What work that runs beside the threads does to one region. The bytes move at once, but that may
// be any time before a thread has waited for the barrier, or else for the work's group.
struct AsyncAccess {
  enum class Engine { tma, wgmma, thread };  // The last is st.async.

  std::uint32_t operation = 0;
  Engine engine = Engine::tma;
  LaneMask lanes = 0;  // Those that start it.
  Touch touch = Touch::read;
  Region* region = nullptr;
  Block* owner = nullptr;  // Of shared memory.
  std::span<const Extent> extents;
  Mbarrier* barrier = nullptr;
  const TileForm* form = nullptr;
  bool multicast = false;
};

enum class BarrierUse { set_up, expect, arrive, pass };
enum class GroupUse {
  bulk_commit,
  bulk_wait,
  bulk_wait_for_reads,
  wgmma_fence,
  wgmma_commit,
  wgmma_wait
};

// NOLINTBEGIN(readability-named-parameter)
class Observer {
 public:
  // The events that come with every instruction cost time, so an observer asks for them.
  enum class Detail { events, instructions, results };

  virtual ~Observer() = default;

  // What the host does, each just before its bytes move. `site` is the line of the call.
  virtual void on_allocation(Region&, Address) {}
  virtual void on_step(const Step&) {}
  virtual void on_copy(Range /*to*/, Range /*from*/, Site) {}
  virtual void on_fill(Range, Site) {}
  virtual void on_host_write(Range) {}
  virtual void on_host_read(Range) {}

  virtual void on_launch(Grid&) {}
  virtual void on_block_start(Block&) {}
  virtual void on_block_end(Block&) {}
  virtual void on_block_abandoned(Block&) {}  // In a sample; its memory is about to go.

  // From Detail::instructions on, before it runs, and from Detail::results on, after it as well.
  virtual void on_instruction(Warp&, const Instruction&, LaneMask /*active*/) {}
  virtual void on_result(Warp&, const Instruction&, LaneMask /*active*/) {}

  // After the bytes have moved. `unchanged` are the lanes that wrote what was there already.
  virtual void on_access(Warp&, const Instruction&, const Access&, Touch, LaneMask /*unchanged*/) {}
  // Before on_access, for each lane of a strong write, in a run whose loads may get old values.
  virtual void on_replace(Warp&, const Instruction&, const Access&, Touch, unsigned /*lane*/,
                          const LaneBytes& /*before*/) {}
  virtual void on_poll(Site) {}  // A strong load repeats itself.
  // A thread is about to free a block from malloc.
  virtual void on_free(Warp&, const Instruction&, unsigned /*lane*/, Region&) {}

  // From Detail::instructions on, as is on_count.
  virtual void on_branch(Warp&, const Instruction&, LaneMask /*taken*/) {}
  // `lanes` have their results of a shuffle, a vote or the like among `group`, which may come
  // during another instruction. `sources` is null, or has the lane that each one read in a shuffle.
  virtual void on_exchange(Warp&, const Instruction&, LaneMask /*lanes*/, LaneMask /*group*/,
                           const Row* /*sources*/) {}
  // The next accesses move elements of a tile: in each lane the one at `first`, and every `step`th.
  virtual void on_tile_move(Warp&, const Layout&, const Row& /*first*/, unsigned /*step*/) {}
  // With the layouts of A, B, C and D. The instruction's first reads are A's registers.
  virtual void on_product(Warp&, const Instruction&, Shape, const std::array<Layout, 4>&,
                          unsigned /*a_registers*/) {}
  // Work that only its instruction can measure.
  virtual void on_count(Warp&, const Instruction&, std::uint64_t Counters::*, std::uint64_t) {}

  virtual void on_arrival(Warp&, const Arrival&) {}
  virtual void on_barrier_open(Block&, unsigned /*id*/, const Barrier&) {}  // Its lanes still wait.
  virtual void on_warp_barrier(Warp&, LaneMask) {}
  virtual void on_fence(Warp&, const Instruction&, LaneMask) {}
  virtual void on_copy_wait(Warp&, LaneMask, std::uint32_t /*groups_left*/) {}

  // For a wgmma, once for each of its four warps and each operand in shared memory.
  virtual void on_async_access(Warp&, const Instruction&, const AsyncAccess&) {}
  virtual void on_wgmma(Warp&, const Instruction&) {}  // Its sums are in the warp's registers.
  // The lanes' cp.async copies so far become an operation that reports to the barrier.
  virtual void on_copies_to_barrier(Warp&, LaneMask, Mbarrier&, std::uint32_t /*operation*/) {}
  virtual void on_mbarrier(Warp&, const Instruction&, LaneMask, Mbarrier&, BarrierUse) {}
  virtual void on_landing(Mbarrier&, std::uint32_t /*operation*/) {}
  virtual void on_phase_end(Mbarrier&) {}
  // A wait's `variant` is how many of the latest groups may stay under way.
  virtual void on_group(Warp&, const Instruction&, LaneMask, GroupUse) {}
  virtual void on_proxy_fence(Warp&, LaneMask) {}
};
// NOLINTEND(readability-named-parameter)

}  // namespace labrun::sim
