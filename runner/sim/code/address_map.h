// How the simulator lays out addresses. Every object sits alone in a terabyte, so a pointer that
// has run far off either end still says which object it came from.
#pragma once

#include <cstdint>

#include "model/plan.h"

namespace labrun::sim {

using ObjectId = std::uint32_t;

inline constexpr ObjectId shared_window_id = 1;
inline constexpr ObjectId arguments_id = 2;       // The running kernel's parameters.
inline constexpr ObjectId grid_workspace_id = 3;  // What a cooperative launch synchronises on.
inline constexpr ObjectId first_variable_id = 0x100;
inline constexpr ObjectId first_allocation_id = 0x10'0000;
inline constexpr ObjectId first_local_id = 0x20'0000;
// Set in the ids of host code's own objects. It puts them above every address of a real GPU.
inline constexpr ObjectId host_bit = 0x40'0000;
inline constexpr ObjectId functions_id = 0x7f'ffff;

constexpr Address address_of(ObjectId id) {
  return Address{id} << 40;
}
constexpr ObjectId id_of(Address address) {
  return static_cast<ObjectId>((address + (Address{1} << 39)) >> 40);
}
constexpr bool is_host_address(Address address) {
  return id_of(address) / host_bit == 1;
}

// A program that runs natively has its own memory below all variables and allocations.
constexpr bool is_native_address(Address address) {
  return address >= 1 << 16 && address < address_of(first_variable_id);
}

// Shared memory has 32-bit addresses, so each of its variables sits alone in 4 MiB.
inline constexpr std::uint32_t dynamic_shared_slot = 0;
inline constexpr std::uint32_t reserved_shared_slot = 1;  // Scratch of cooperative groups.
inline constexpr std::uint32_t max_shared_slots = 1024;
// In a kernel that has `mapa`, each block of the cluster follows with so many slots of its own.
inline constexpr std::uint32_t slots_per_block = 60;
inline constexpr std::uint32_t block_address_step = slots_per_block << 22;
// A wgmma descriptor has room for 18 bits, so in such a kernel the variables are only this far
// apart.
inline constexpr std::uint32_t compact_shared_gap = 1024;
inline constexpr std::uint32_t swizzle_period = 1024;

// TMA and wgmma exchange the 16-byte pieces of each 128 bytes by the address. `width` is 32, 64 or
// 128, or 0 for no swizzle.
constexpr std::uint32_t swizzled(std::uint32_t address, std::uint32_t width,
                                 std::uint32_t base_offset = 0) {
  return width == 0 ? address : address ^ ((address / 128 - base_offset) * 16 & (width - 16));
}

constexpr std::uint32_t shared_address_of(std::uint32_t slot) {
  return slot << 22 | 1U << 21;
}
constexpr std::uint32_t slot_of(Address shared) {
  return static_cast<std::uint32_t>(shared) >> 22;
}

}  // namespace labrun::sim
