// The allocations that `solve` can have pointers into: its arguments, its own, and the symbols.
#pragma once

#include <cstddef>
#include <exception>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/device.h"
#include "runtime/pending_access.h"

namespace labrun::runtime {

enum class Owner { caller, solve, module };

struct Region {
  Allocation allocation;
  Owner owner = Owner::solve;
  std::optional<SourceLine> freed_at;
  std::optional<SourceLine> pinned_at;  // By cudaHostRegister.
  bool used_by_steps = false;           // A step reads or writes it, or is a kernel that could.

  std::optional<StreamOrder::Point> allocated_at;    // By cudaMallocAsync.
  std::map<std::uint32_t, PendingAccess> last_uses;  // By stream, without their ranges.
  std::vector<PendingAccess> transits;               // Until the host has waited for them.

  MemoryKind memory() const { return allocation.buffer.memory; }
  // Both the host and the GPU can reach it.
  bool is_shared() const {
    return memory() == MemoryKind::pinned || memory() == MemoryKind::managed;
  }
  bool is_freed() const { return freed_at.has_value(); }

  // "`out`", or "the memory allocated on line 21".
  std::string name() const;
};

class MemoryMap {
 public:
  MemoryMap(Device& device, Plan& plan, Limits limits)
      : device_(device), plan_(plan), limits_(limits) {}

  Region& adopt(const Allocation& allocation, Owner owner);
  // For memory of the host's own that is no longer pinned.
  void forget(const Region& region);

  // Adds scratch memory to the Plan.
  Region& allocate(MemoryKind memory, std::size_t bytes, std::string name);

  // The allocation that `pointer` starts, if `call` can free it; otherwise a Fault.
  Region& to_free(Address pointer, std::string_view call);
  void release(Region& region, const SourceLine& where);

  // For cudaHostRegister and cudaHostUnregister, once no step is pending.
  void pin(Address pointer, std::size_t bytes, const SourceLine& where);
  void unpin(Address pointer);

  // A kernel can reach any pinned or managed memory that exists when it is launched.
  void expose_to_kernels();

  // The region that holds `address` or lies close to it, or null.
  Region* near(Address address);

  // The live region that holds the whole range; otherwise a Fault whose message starts with
  // `action`, such as "This copy writes".
  Region& holding(Address address, std::size_t bytes, std::string_view action);

  void read(Address from, std::span<std::byte> bytes);
  void write(Address to, std::span<const std::byte> bytes);

  // When the Device has no room, or a limit is passed, `solve` goes on with addresses that have
  // nothing behind them, to tell an endless loop, which is the student's fault, from a job that is
  // too large, which is not.
  bool is_out_of_room() const { return out_of_room_ != nullptr; }
  void throw_if_out_of_room() const;
  void pass_limit(std::size_t limit, std::string_view of_what);

 private:
  Device& device_;
  Plan& plan_;
  Limits limits_;
  std::map<Address, Region> regions_;
  std::vector<Region*> unexposed_;
  std::size_t allocations_ = 0;
  std::exception_ptr out_of_room_;
};

}  // namespace labrun::runtime
