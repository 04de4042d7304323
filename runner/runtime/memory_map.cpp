#include "runtime/memory_map.h"

#include "runtime/fault.h"
#include "runtime/limits.h"
#include "sim/code/program.h"
#include "support/error.h"

namespace labrun::runtime {
namespace {

// A pointer this far outside a buffer was most likely computed from it.
constexpr std::uint64_t near_bytes = std::uint64_t{1} << 20;

// Far from any real address, and far enough apart for any allocation.
constexpr Address first_hollow_address = Address{9} << 56;
constexpr Address hollow_spacing = Address{1} << 40;

std::string_view freeing_call_for(MemoryKind memory) {
  if (memory == MemoryKind::pageable) {
    return "free";
  }
  return memory == MemoryKind::pinned ? "cudaFreeHost" : "cudaFree";
}

}  // namespace

std::string Region::name() const {
  const std::string& name = allocation.buffer.name;
  return owner == Owner::solve ? name : fmt::format("`{}`", name);
}

Region& MemoryMap::adopt(const Allocation& allocation, Owner owner) {
  Region& region =
      regions_.try_emplace(allocation.address, Region{allocation, owner}).first->second;
  if (region.is_freed()) {  // A long run gets old addresses again.
    region = {allocation, owner};
  }
  if (region.is_shared()) {
    unexposed_.push_back(&region);
  }
  return region;
}

void MemoryMap::forget(const Region& region) {
  std::erase(unexposed_, &region);
  regions_.erase(Address{region.allocation.address});
}

void MemoryMap::expose_to_kernels() {
  for (Region* region : std::exchange(unexposed_, {})) {
    region->used_by_steps = true;
  }
}

Region& MemoryMap::allocate(MemoryKind memory, std::size_t bytes, std::string name) {
  if (bytes > device_.properties().memory_bytes) {
    fail<cudaErrorMemoryAllocation>(
        FindingKind::out_of_bounds,
        "This asks for {} bytes, which is more than the GPU has. A size that is negative, or "
        "that overflowed an int, turns into a huge number.",
        bytes);
  }
  const Buffer buffer{.name = std::move(name), .memory = memory, .bytes = bytes};
  if (limits_ == Limits::none) {
    return adopt({buffer, device_.allocate(buffer)}, Owner::solve);
  }
  if (allocations_ == endless_factor * max_allocations) {
    fail(FindingKind::timeout,
         "`solve` has needed {} pieces of memory and is asking for another. Check that this loop "
         "ends, and allocate or copy once, outside it.",
         allocations_);
  }
  if (allocations_ == max_allocations) {
    pass_limit(max_allocations, "pieces of memory");
  }
  Allocation allocation{buffer, first_hollow_address + allocations_++ * hollow_spacing};
  if (!is_out_of_room()) {
    try {
      allocation.address = device_.allocate(allocation.buffer);
      plan_.scratch.push_back(allocation);
    } catch (const Error&) {
      out_of_room_ = std::current_exception();
    }
  }
  return adopt(allocation, Owner::solve);
}

Region& MemoryMap::to_free(Address pointer, std::string_view call) {
  const auto found = regions_.find(pointer);
  if (found == regions_.end()) {
    fail(FindingKind::out_of_bounds,
         "This pointer is not the start of an allocation, so it cannot be freed. Pass the very "
         "pointer that the allocation gave you.");
  }
  Region& region = found->second;
  if (region.owner != Owner::solve) {
    fail(
        FindingKind::out_of_bounds,
        "This frees {}, which your code did not allocate and which is still needed. Free only what "
        "you allocated yourself.",
        region.name());
  }
  if (region.freed_at) {
    fail(FindingKind::out_of_bounds, "This frees {} again: {} has already freed it.", region.name(),
         sim::line_text(*region.freed_at));
  }
  if (region.pinned_at) {
    fail(FindingKind::host_access,
         "This frees {}, which {} has pinned. Call cudaHostUnregister first, and then free.",
         region.name(), sim::line_text(*region.pinned_at));
  }
  if (call != freeing_call_for(region.memory())) {
    fail(FindingKind::host_access, "{} cannot free {}, which is another kind of memory. Use {}.",
         call, region.name(), freeing_call_for(region.memory()));
  }
  return region;
}

void MemoryMap::release(Region& region, const SourceLine& where) {
  region.freed_at = where;
  if (!is_out_of_room()) {
    device_.release(region.allocation.address);
  }
}

void MemoryMap::pin(Address pointer, std::size_t bytes, const SourceLine& where) {
  Region& region = holding(pointer, bytes, "This call pins");
  if (region.memory() != MemoryKind::pageable) {
    fail<cudaErrorHostMemoryAlreadyRegistered>(
        FindingKind::host_access, "This call pins {}, which is {}. Leave it out.", region.name(),
        region.memory() == MemoryKind::pinned ? "pinned already" : "not the host's own memory");
  }
  if (bytes != region.allocation.buffer.bytes) {
    throw Unsupported(
        "Line {} pins {} of the {} bytes of {}, and labrun can pin only a whole buffer. Pass its "
        "start, and its size in bytes.",
        where.line, bytes, region.allocation.buffer.bytes, region.name());
  }
  throw_if_out_of_room();
  device_.set_pinned(pointer, true);
  region.allocation.buffer.memory = MemoryKind::pinned;
  region.pinned_at = where;
  unexposed_.push_back(&region);
}

void MemoryMap::unpin(Address pointer) {
  const auto found = regions_.find(pointer);
  if (found == regions_.end() || !found->second.pinned_at) {
    fail<cudaErrorHostMemoryNotRegistered>(
        FindingKind::host_access,
        "cudaHostRegister has not pinned this pointer, or it is unpinned already. Pass the very "
        "pointer that you gave that call.");
  }
  device_.set_pinned(pointer, false);
  found->second.allocation.buffer.memory = MemoryKind::pageable;
  found->second.pinned_at.reset();
}

Region* MemoryMap::near(Address address) {
  const auto above = regions_.upper_bound(address);
  Region* nearest = nullptr;
  std::uint64_t distance = near_bytes;
  if (above != regions_.end() && above->first - address < distance) {
    nearest = &above->second;
    distance = above->first - address;
  }
  if (above != regions_.begin()) {
    auto& [start, below] = *std::prev(above);
    if (address - start < below.allocation.buffer.bytes + distance) {
      nearest = &below;
    }
  }
  return nearest;
}

Region& MemoryMap::holding(Address address, std::size_t bytes, std::string_view action) {
  Region* region = near(address);
  if (region == nullptr) {
    fail(
        FindingKind::out_of_bounds,
        "{} through a pointer that {}. Check that it was given memory first, and how it is offset.",
        action, address == 0 ? "is null" : "points at no buffer");
  }
  if (region->freed_at) {
    fail(FindingKind::out_of_bounds, "{} {}, which {} has freed. Free it after its last use.",
         action, region->name(), sim::line_text(*region->freed_at));
  }
  const std::size_t size = region->allocation.buffer.bytes;
  const std::uint64_t offset = address - region->allocation.address;
  if (offset > size || bytes > size - offset) {
    fail(FindingKind::out_of_bounds,
         "{} {} bytes from byte {} of {}, which has only {}. Check the size and the offset: sizes "
         "count bytes, and adding to a pointer counts elements.",
         action, bytes, static_cast<std::int64_t>(offset), region->name(), size);
  }
  return *region;
}

void MemoryMap::read(Address from, std::span<std::byte> bytes) {
  throw_if_out_of_room();
  device_.read(from, bytes);
}

void MemoryMap::write(Address to, std::span<const std::byte> bytes) {
  if (!is_out_of_room()) {
    device_.write(to, bytes);
  }
}

void MemoryMap::pass_limit(std::size_t limit, std::string_view of_what) {
  if (!is_out_of_room()) {
    out_of_room_ = std::make_exception_ptr(Unsupported(
        "`solve` needs more than {} {}, which is all that labrun can follow. That limit is "
        "labrun's, not CUDA's. If a loop makes them, check that it ends where it should, and let "
        "each turn do more.",
        limit, of_what));
  }
}

void MemoryMap::throw_if_out_of_room() const {
  if (is_out_of_room()) {
    std::rethrow_exception(out_of_room_);
  }
}

}  // namespace labrun::runtime
