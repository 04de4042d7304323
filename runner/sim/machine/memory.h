// The memory that outlives a launch: allocations and the module's variables.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <random>
#include <vector>

#include "sim/code/address_map.h"
#include "sim/code/loaded_program.h"
#include "sim/machine/conditions.h"
#include "sim/machine/region.h"

namespace labrun::sim {

class Memory {
 public:
  // `tracks_writes` keeps a mark for each byte that nothing has written.
  Memory(const Program& program, const Conditions& conditions, bool host, bool tracks_writes);

  Address allocate(const Buffer& buffer);
  // An allocation whose bytes lie at `home`, in a program that runs natively.
  Address borrow(const Buffer& buffer, std::byte* home);
  // From now on, its home's address leads to this region, as do those up to `margin` bytes around.
  Address map_at_home(ObjectId id, std::size_t margin);
  // Its Region stays, to name the memory if a kernel still uses it.
  void release(Address allocation);

  // Null unless the id is that of an allocation, a variable or the launch's own memory.
  Region* find(ObjectId id);

  // The object that an address of either kind points at or near, and where it starts. For a
  // native address that leads to none, the id is 0.
  std::pair<ObjectId, Address> resolve(Address address) const;

  // Null unless an allocation starts there.
  Region* allocation_at(Address start) const {
    const ObjectId index = id_of(start) - first_allocation_id;
    return index < by_index_.size() && start == address_of(id_of(start)) ? by_index_[index]
                                                                         : nullptr;
  }

  std::deque<Region>& allocations() { return allocations_; }

  void for_each_region(const std::function<void(Region&)>& visit);
  std::size_t claimed_bytes() const { return claimed_bytes_; }

  // Around a sampled launch: whatever its other blocks may write is unknown.
  void forget_what_kernels_write();

  void fill_with_leftovers(std::span<std::byte> bytes);

  // Fills a region with leftovers, and marks it as unwritten.
  void wipe(Region& region, std::size_t first, std::size_t bytes);

  // Gives a region this size, all of it wiped.
  void renew(Region& region, std::size_t bytes);

  Region arguments;
  Region grid_workspace;

 private:
  std::unique_ptr<Region> initialise(const ptx::Variable& variable);
  void claim(std::size_t bytes);
  ObjectId add(const Buffer& buffer, std::size_t claimed);

  struct Mapping {
    ObjectId id = 0;
    Address start = 0;
    Address end = 0;  // Of its margin.
  };

  const Program& program_;
  const Conditions& conditions_;
  bool host_;
  bool tracks_writes_;
  std::size_t claimed_bytes_ = 0;
  std::minstd_rand random_;  // Always the same sequence.
  std::deque<Region> allocations_;
  std::vector<Region*> by_index_;                   // Quicker than the deque.
  std::deque<ObjectId> released_;                   // By a whole program, and not yet used again.
  std::vector<std::unique_ptr<Region>> variables_;  // Each made on first use.
  std::map<Address, Mapping> mappings_;             // By the start of their margins.
  std::map<ObjectId, Address> mapped_ids_;          // Their keys there.
};

}  // namespace labrun::sim
