// An Observer is told what a simulated GPU does. The race detector and the counters are observers,
// and the machine and its instructions know none of them by name.
#pragma once

#include "model/profile.h"
#include "sim/code/matrix_layout.h"
#include "sim/machine/region.h"

namespace labrun::sim {

class Block;
class Grid;
struct Arrival;
struct Barrier;

struct Range {
  Region& region;
  std::size_t first = 0;
  std::size_t bytes = 0;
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
  virtual void on_copy_commit(Warp&, LaneMask) {}
  virtual void on_copy_wait(Warp&, LaneMask, std::uint32_t /*groups_left*/) {}
};
// NOLINTEND(readability-named-parameter)

}  // namespace labrun::sim
