// Happens-before within one launch: the causality order of the PTX manual. Every kind of
// synchronisation is an edge of one form. One side takes what its threads know with `history_of`,
// and the other side adds that to its own with `learn`.
#pragma once

#include <array>
#include <map>
#include <unordered_map>
#include <vector>

#include "sim/checks/vector_clock.h"
#include "sim/machine/block.h"

namespace labrun::sim {

struct Knowledge {
  VectorClock ordered;  // The accesses that happen before the thread's next one.
  // Those, and the ones that were released to a flag which was read with no acquire.
  VectorClock announced;
  // The accesses that a __threadfence() before the thread's next access has made visible to the
  // whole GPU, whichever thread ran it. Any flag that the thread writes passes them on.
  VectorClock performed;

  void join(const Knowledge& other);
  bool operator==(const Knowledge&) const = default;
};

// What a thread knew at some moment. Few are ever published, so it becomes a clock only then.
struct Snapshot {
  Time time = 0;
  Time block_barrier = 0;
  Time warp_barrier = 0;
  VectorClock ordered;
};

// One for synchronisation within the thread's block, and one for the whole GPU.
template <class Value>
struct ByScope {
  Value block;
  Value gpu;
};

struct ThreadOrder {
  Knowledge known;
  ByScope<Snapshot> fenced;       // At its latest fence that releases.
  ByScope<VectorClock> observed;  // Read from flags, and waiting for a fence that acquires.
  const void* last_flag = nullptr;
  ByScope<VectorClock> from_last_flag;
};

// Barriers of a whole block or warp are by far the commonest edges, so each is kept as one time.
struct BlockOrder {
  Time start = 0;
  Time last_barrier = 0;                              // Or when the block started.
  std::array<Knowledge, barriers_per_block> brought;  // By the threads that have arrived.
};

struct WarpOrder {
  const BlockOrder* block = nullptr;
  Time last_barrier = 0;
  std::vector<ThreadOrder> threads;  // Empty until a lane needs one.
  std::vector<std::pair<const Region*, Site>> last_reads;

  // Where the warp last made a plain read of a region; site 0 if it has made none.
  Site& last_read(const Region& region);
  ThreadOrder& thread(unsigned lane);
};

inline WarpOrder& order_of(const Warp& warp) {
  return warp.notes.of<WarpOrder>();
}

// What the lanes have learnt through edges other than barriers of their whole block or warp.
Knowledge learnt_by(const Warp& warp, LaneMask lanes);
// That, and all that the lanes themselves and the threads that they met at barriers have done.
Knowledge history_of(const Warp& warp, LaneMask lanes, Time now);
// What their latest fences that release have put in order.
VectorClock fenced_by(const Warp& warp, LaneMask lanes);
void learn(Warp& warp, LaneMask lanes, const Knowledge& knowledge);

// __syncwarp.
void synchronise_lanes(Warp& warp, LaneMask lanes, Time now);

bool happens_before(const Stamp& earlier, const Warp& warp, unsigned lane);
bool was_announced(const Stamp& earlier, const Warp& warp, unsigned lane);

// Release and acquire patterns. A flag is any location that is accessed with a strong operation:
// an atomic, or a volatile, relaxed, acquire or release load or store.
class Flags {
 public:
  // The latest of each that a block has made, for saying what a race lacks.
  struct Signals {
    Stamp sent;
    Stamp received;
    Stamp fence;
  };

  void clear();
  // Drops what no other block can come to need.
  void end_block(const Block& block);

  void fence(Warp& warp, LaneMask lanes, const Instruction& instruction, Time now);

  // An atomic does both, unless its result is dropped or it is a swap that fails.
  void read(Warp& warp, const Instruction& instruction, const Access& access, const Stamp& first);
  // An atomic passes on what the flag held, and a store replaces it.
  void write(Warp& warp, const Instruction& instruction, const Access& access, LaneMask lanes,
             const Stamp& first);
  // After a plain store, the location announces nothing.
  void forget(const Access& access);

  // Whether a thread that the lane is ordered after has read the strong write `earlier`, or what
  // atomics made of it. That orders the write itself, with no fence.
  bool was_observed(const Stamp& earlier, const Region& region, std::uint32_t position,
                    const Warp& warp, unsigned lane) const;

  Signals signals_of(ThreadId member) const;

  // For a run in which a load may return an old value, and so needs what came with that.
  bool keeps_old_releases = false;

 private:
  struct Flag {
    VectorClock to_gpu;
    std::map<std::uint32_t, VectorClock> to_block;
    ThreadId writer = 0;
    std::map<ThreadId, Time> readers;

    void drop_releases() {
      to_gpu = {};
      to_block.clear();
    }
  };

  // Most places that atomics update release nothing and are never read, so they get only a bit.
  struct RegionFlags {
    std::vector<bool> is_flag;  // By position, as is the next.
    std::unordered_map<std::uint32_t, Flag> in_use;
  };

  struct BlockFlags {
    Signals signals;
    std::vector<std::pair<RegionFlags*, std::uint32_t>> used;  // It has read or released to these.
  };

  std::unordered_map<const Region*, RegionFlags> flags_;
  std::unordered_map<std::uint32_t, BlockFlags> blocks_;
};

}  // namespace labrun::sim
