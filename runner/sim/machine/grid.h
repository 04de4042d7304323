// A Grid: one launch in progress. It decides which blocks are resident, and whose turn it is.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "sim/code/result_use.h"
#include "sim/machine/machine.h"

namespace labrun::sim {

class Cluster;

// A chain of calls from the entry point. Lanes are at the same place only if their contexts agree.
struct Context {
  std::uint32_t parent = 0;
  std::uint32_t call = 0;  // The index of the instruction that made the innermost call.
  std::uint32_t routine = 0;
  std::uint32_t depth = 0;
  std::uint32_t recursion = 0;  // How often the routine occurs further up the chain.
  Site site = 0;                // The student's line that is nearest in the chain.
};

class Grid {
 public:
  Grid(Machine& owner, const Image& code, const Launch& what, Site site);
  ~Grid();

  // Returns once all blocks have finished, or the machine has stopped.
  void run();

  // Runs a few blocks, each for a while: see Conditions::sampled_blocks. Returns the instructions
  // of the first, or 0 if it was given up.
  std::uint64_t run_sample(unsigned blocks);

  void report_progress(const Warp& warp) const;

  // What becomes of the result of an instruction that the warp is running, in its callers too.
  ResultUse use_of_result(const Warp& warp, const Instruction& instruction);

  // The index in `contexts` for a call made from the context `parent`.
  std::uint32_t enter(std::uint32_t parent, std::uint32_t call, std::uint32_t routine);

  // "thread (3, 1) of block 7", with as many coordinates as the launch uses.
  FindingThread indices_of(ThreadId thread) const;
  std::string thread_text(ThreadId thread) const { return indices_of(thread).in_words(); }

  Dim3 clusters() const {
    return {launch.grid.x / launch.cluster.x, launch.grid.y / launch.cluster.y,
            launch.grid.z / launch.cluster.z};
  }

  Machine& machine;
  const Image& image;
  const Launch& launch;
  std::vector<Context> contexts;
  // A checked grid runs several blocks at once, which take turns at each access to memory that they
  // share. That shows the faults in code that is free of races but counts on an order.
  const bool interleaves;

 private:
  void admit(std::uint64_t count);
  std::uint64_t most_resident() const;

  std::map<std::array<std::uint32_t, 3>, std::uint32_t> context_index_;
  std::vector<std::unique_ptr<Cluster>> resident_;
  std::vector<std::unique_ptr<Cluster>> spare_;
  std::map<std::pair<const Instruction*, std::uint32_t>, ResultUse> result_uses_;  // By context.
  std::uint64_t first_waiting_ = 0;  // The clusters from here to end_waiting_ have yet to start.
  std::uint64_t end_waiting_ = 0;
  std::uint64_t blocks_done_ = 0;
  bool backwards_ = false;
};

// The coordinates of the index-th thread of a block, or block of a grid.
Dim3 coordinates_in(const Dim3& extent, std::uint64_t index);

}  // namespace labrun::sim
