#include "sim/machine/memory.h"

#include <algorithm>
#include <cstring>
#include <limits>

#include "model/device.h"
#include "sim/machine/pages.h"
#include "support/error.h"

namespace labrun::sim {
namespace {

constexpr std::size_t grid_workspace_bytes = 64;
constexpr std::size_t least_claim = 256;
// So many of the latest releases keep their addresses, and a use of those is found.
constexpr std::size_t remembered_releases = 1 << 15;
// Host code can use a sample's buffers of up to this size.
constexpr std::size_t most_unpaged_bytes = 1 << 20;

}  // namespace

Memory::Memory(const Program& program, const Conditions& conditions, bool host, bool tracks_writes)
    : arguments{.object = {"the kernel's arguments"}, .space = ptx::Space::param},
      grid_workspace{.object = {"the grid's barrier", grid_workspace_bytes},
                     .data = std::vector<std::byte>(grid_workspace_bytes)},
      program_(program),
      conditions_(conditions),
      host_(host),
      tracks_writes_(tracks_writes),
      variables_(program.variables.size()) {}

void Memory::claim(std::size_t bytes) {
  if (std::max(bytes, least_claim) > conditions_.memory_limit - claimed_bytes_) {
    throw Unsupported("This {} needs more than the {} MiB of memory that the simulator has.",
                      conditions_.whole_program ? "program" : "case",
                      conditions_.memory_limit >> 20);
  }
  claimed_bytes_ += std::max(bytes, least_claim);
}

// Gives a buffer an id and a Region that has no bytes yet.
ObjectId Memory::add(const Buffer& buffer, std::size_t claimed) {
  if (buffer.bytes > std::numeric_limits<std::uint32_t>::max() &&
      (claimed == 0 || conditions_.whole_program)) {
    throw Unsupported("The simulator has no buffers of 4 GiB or more.");
  }
  auto id = static_cast<ObjectId>(first_allocation_id + allocations_.size());
  const bool reuses = released_.size() > remembered_releases;
  if (id == first_local_id && !reuses) {
    throw Unsupported("The simulator holds at most {} allocations at a time.",
                      allocations_.size() - released_.size());
  }
  claim(claimed);
  if (reuses) {
    id = released_.front();
    released_.pop_front();
    if (const auto mapped = mapped_ids_.extract(id)) {
      mappings_.erase(mapped.mapped());
    }
  } else {
    by_index_.push_back(&allocations_.emplace_back());
  }
  const bool typed = buffer.role != BufferRole::scratch;
  *find(id) = {.object = {buffer.name, static_cast<std::uint32_t>(buffer.bytes),
                          typed ? static_cast<std::uint32_t>(size_of(buffer.type)) : 0},
               .role = buffer.role,
               .memory = buffer.memory};
  return id;
}

Address Memory::allocate(const Buffer& buffer) {
  const bool is_paged = conditions_.sampled_blocks &&
                        (buffer.memory == MemoryKind::device || buffer.bytes > most_unpaged_bytes);
  const ObjectId id = add(buffer, is_paged ? 0 : buffer.bytes);
  if (is_paged) {
    find(id)->pages = std::make_unique<Pages>();
  } else {
    renew(*find(id), buffer.bytes);
  }
  return address_of(id);
}

// Pageable memory is the program's own affair, and does not count towards the limit.
Address Memory::borrow(const Buffer& buffer, std::byte* home) {
  const ObjectId id = add(buffer, buffer.memory == MemoryKind::pageable ? 0 : buffer.bytes);
  find(id)->data = RegionBytes(std::span(home, buffer.bytes));
  return address_of(id);
}

Address Memory::map_at_home(ObjectId id, std::size_t margin) {
  const RegionBytes& bytes = find(id)->data;
  const auto start = reinterpret_cast<Address>(bytes.data());
  mappings_[start - margin] = {id, start, start + bytes.size() + margin};
  mapped_ids_[id] = start - margin;
  return start;
}

std::pair<ObjectId, Address> Memory::resolve(Address address) const {
  const ObjectId id = id_of(address);
  if (!is_native_address(address) || id == arguments_id || id == grid_workspace_id) {
    return {id, address_of(id)};
  }
  const auto above = mappings_.upper_bound(address);
  if (above == mappings_.begin() || address >= std::prev(above)->second.end) {
    return {};
  }
  return {std::prev(above)->second.id, std::prev(above)->second.start};
}

void Memory::release(Address allocation) {
  const auto [id, start] = resolve(allocation);
  Region& region = *find(id);
  if (conditions_.whole_program && !region.freed) {
    claimed_bytes_ -= std::max<std::size_t>(
        region.memory == MemoryKind::pageable ? 0 : region.object.bytes, least_claim);
    region = {.object = region.object, .role = region.role, .memory = region.memory};
    released_.push_back(id);
  }
  region.freed = true;
  // With no margin, it was pinned by the program, which may now use those addresses for anything.
  if (mappings_.erase(start) != 0) {
    mapped_ids_.erase(id);
  }
}

std::unique_ptr<Region> Memory::initialise(const ptx::Variable& variable) {
  claim(variable.bytes);
  auto region = std::make_unique<Region>(
      Region{.object = program_.describe(variable),
             .space = variable.space,
             .memory = variable.managed ? MemoryKind::managed : MemoryKind::device,
             .data = variable.initial});
  region->data.resize(variable.bytes);
  for (const ptx::Relocation& relocation : variable.relocations) {
    const Address address =
        program_.address_of_symbol(relocation.symbol, host_).value_or(0) + relocation.addend;
    const Address bits = address >> (8 * relocation.first_byte);
    std::memcpy(&region->data[relocation.offset], &bits,
                std::min<std::size_t>(relocation.bytes, sizeof bits));
  }
  if (conditions_.sampled_blocks && variable.space == ptx::Space::global) {
    forget(*region, 0, variable.bytes);
  }
  return region;
}

void Memory::for_each_region(const std::function<void(Region&)>& visit) {
  std::ranges::for_each(allocations_, std::cref(visit));
  for (const std::unique_ptr<Region>& variable : variables_) {
    if (variable) {
      visit(*variable);
    }
  }
  visit(grid_workspace);
}

void Memory::forget_what_kernels_write() {
  for_each_region([](Region& region) {
    const bool is_input = region.role == BufferRole::input && region.pages;
    if (!is_input && region.space == ptx::Space::global && !region.data.empty() &&
        (region.memory != MemoryKind::pageable || region.role != BufferRole::scratch)) {
      forget(region, 0, region.data.size());
    }
  });
}

Region* Memory::find(ObjectId id) {
  if (id - first_allocation_id < by_index_.size()) {
    return by_index_[id - first_allocation_id];
  }
  const ObjectId index = (id ^ (host_ ? host_bit : 0)) - first_variable_id;
  if (index < variables_.size()) {
    if (!variables_[index]) {
      variables_[index] = initialise(*program_.variables[index]);
    }
    return variables_[index].get();
  }
  return id == arguments_id ? &arguments : id == grid_workspace_id ? &grid_workspace : nullptr;
}

void Memory::fill_with_leftovers(std::span<std::byte> bytes) {
  if (conditions_.leftover) {
    std::ranges::fill(bytes, *conditions_.leftover);
  } else {
    std::ranges::generate(bytes, [this] { return static_cast<std::byte>(random_() >> 8); });
  }
}

void Memory::wipe(Region& region, std::size_t first, std::size_t bytes) {
  fill_with_leftovers(std::span(region.data).subspan(first, bytes));
  if (tracks_writes_) {
    region.marks.resize(region.data.size());
    std::fill_n(region.marks.data() + first, bytes, never_written);
  }
}

void Memory::renew(Region& region, std::size_t bytes) {
  region.object.bytes = static_cast<std::uint32_t>(bytes);
  region.data.resize(bytes);
  wipe(region, 0, bytes);
}

}  // namespace labrun::sim
