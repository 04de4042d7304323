// Resolves the addresses of one memory instruction, and reports the lanes whose address is illegal.
#pragma once

#include <optional>
#include <span>

#include "sim/machine/warp.h"

namespace labrun::sim {

enum class Intent { load, store, update, copy_later };

// while (groups.next()) { use groups.access }. There is usually one group, with every lane in it.
class AccessGroups {
 public:
  // The address is the instruction's first operand plus its offset, unless `addresses` gives
  // two rows of generic ones that were worked out from it.
  AccessGroups(Warp& warp, const Instruction& instruction, LaneMask lanes, std::uint32_t bytes,
               Intent intent, const Row* addresses = nullptr)
      : warp_(warp),
        instruction_(instruction),
        base_(addresses != nullptr ? addresses : &warp.rows[instruction.operands[0]]),
        offset_(addresses != nullptr ? 0 : instruction.offset),
        space_(addresses != nullptr ? ptx::Space::generic : instruction.space),
        remaining_(lanes),
        intent_(intent) {
    access.bytes = bytes;
    access.asynchronous = intent == Intent::copy_later;
    if (warp.marks.any()) [[unlikely]] {
      check_address_marks(addresses == nullptr);
    }
  }

  bool next() { return (remaining_ != 0 || unsent_store_) && find_next(); }

  Access access;
  LaneMask refused = 0;
  Mark unsure;  // Lanes that load from a place which an unwritten value has chosen.

 private:
  void check_address_marks(bool is_operand);
  bool find_next();
  bool reach_environment(Address address);
  void refuse(unsigned lane, std::optional<Address> start);

  Warp& warp_;
  const Instruction& instruction_;
  const Row* base_;
  std::uint64_t offset_;
  ptx::Space space_;
  LaneMask remaining_;
  Intent intent_;
  std::optional<Address> unsent_store_;
};

// The generic address that a register plus an offset names in one lane. One of the shared space has
// 32 bits, and any other has 64.
Address address_in(const Row* base, std::uint64_t offset, ptx::Space space, unsigned lane);

// The bytes from an address to the end of its object as one lane sees them; empty if it is illegal.
std::span<std::byte> bytes_from(Warp& warp, unsigned lane, Address address);

struct Place {
  Region* region = nullptr;  // Null if the address is near none.
  Block* owner = nullptr;    // Of shared memory.
  std::int64_t offset = 0;   // It may lie outside.
};

Place place_of(Warp& warp, Address address);

// The object that holds an address; null if there is none.
const Object* object_at(Warp& warp, Address address);

// The address of an entry of Image::locals at one depth of recursion.
Address local_address(const Image& image, std::uint32_t object, std::uint32_t recursion);

}  // namespace labrun::sim
