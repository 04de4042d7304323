// Finds the asynchronous loads that are hidden: under way while the tensor cores have work. Each
// warp is followed by itself, so the order in which the simulator runs them changes nothing.
#pragma once

#include <map>

#include "sim/machine/block.h"

namespace labrun::sim {

using BytesBySite = std::map<Site, std::uint64_t>;

class HiddenLoads {
 public:
  // `barrier` is null for cp.async, which its thread waits for by groups until it names one.
  void note_load(const Warp& warp, Site site, std::uint64_t bytes, const Mbarrier* barrier);
  void note_wait(const Warp& warp, LaneMask lanes, std::uint32_t groups_left) const;
  void note_copies_to_barrier(const Warp& warp, LaneMask lanes, const Mbarrier& barrier) const;
  void note_pass(const Warp& warp, const Mbarrier& barrier) const;

  // The warp multiplies matrices, or loads one for that. The load counts too because the compiler
  // may move a product past a wait.
  void note_matrix_work(const Warp& warp) const;

  // A warp that only loads, for others that multiply, has all of its loads hidden.
  BytesBySite take_hidden_in(const Block& block) const;

 private:
  bool has_loads_ = false;  // Most kernels have none, and should pay nothing.
};

}  // namespace labrun::sim
