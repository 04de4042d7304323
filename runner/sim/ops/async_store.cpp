// st.async and red.async: a thread's own values go to a block of its cluster, and their bytes count
// towards an mbarrier there.
#include <cstring>

#include "sim/ops/lanewise.h"
#include "sim/ops/mbarrier.h"
#include "sim/ops/memory.h"

namespace labrun::sim {
namespace {

// The reads are the destination and the barrier, two each, and then the values.
constexpr std::size_t first_value = 4;

// For red.async, `variant` is the atomic operation.
void store_later(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  const std::uint32_t size = instruction.type.bytes();
  const std::span values = std::span(instruction.reads).subspan(first_value);
  const auto bytes = static_cast<std::uint32_t>(values.size()) * size;
  for (const unsigned lane :
       Lanes{has_known_operands(warp, instruction, lanes, first_value) ? lanes : 0}) {
    Mbarrier* const barrier =
        mbarrier_at(warp, instruction, lane, whole_address(warp, instruction, 2, lane));
    std::array<Row, 2> addresses{};
    put(addresses.data(), lane, whole_address(warp, instruction, 0, lane));
    AccessGroups groups(warp, instruction, lane_bit[lane], bytes, Intent::store, addresses.data());
    if (barrier == nullptr || !groups.next() || groups.access.owner != barrier->block) {
      abort_lane(
          warp, FindingKind::out_of_bounds, instruction, lane,
          "stores to another block than its mbarrier is in. Map both addresses to the same rank.");
      return;
    }
    const Access& access = groups.access;
    for (std::uint32_t at = 0; const Slot& slot : values) {
      std::byte* const place = &access.region->data[access.positions[lane] + at];
      std::uint64_t value = read_lane(warp, slot, lane);
      if (instruction.updates) {
        std::uint64_t old = 0;
        std::memcpy(&old, place, size);
        value = atomic_result(instruction.variant, instruction.type, false, old, value);
      }
      std::memcpy(place, &value, size);
      for (RowIndex half = 0; half < rows_for(size); ++half, at += 4) {
        const BitMark mark = warp.marks.bits_of(slot.row + half, access.lanes);
        if (!instruction.updates || mark.lanes != 0) {
          warp.machine.unwritten.stored(warp, instruction, access, at, 4, &mark);
        }
      }
    }
    const std::uint32_t operation = ++warp.machine.async_operations;
    const Extent extent{access.positions[lane], bytes};
    warp.machine.notify<&Observer::on_async_access>(
        warp, instruction,
        AsyncAccess{operation,
                    AsyncAccess::Engine::thread,
                    access.lanes,
                    instruction.updates ? Touch::accumulate : Touch::write,
                    access.region,
                    access.owner,
                    {&extent, 1},
                    barrier});
    barrier->start({operation, bytes, 0, warp.site(instruction)});
  }
}

}  // namespace

void decode_async_store(Decoder& decoder) {
  Instruction& out = decoder.out;
  decoder.require(decoder.take("mbarrier::complete_tx::bytes"));
  decoder.ignore({"weak", "relaxed", "cluster", "v2", "v4"});
  out.updates = decoder.opcode() == "red";
  out.variant = out.updates ? take_atomic_operation(decoder) : 0;
  const ptx::Space space = decoder.take_space();
  out.type = decoder.take_type();
  decoder.read_whole_address(0, space);
  decoder.read_whole_address(2, space);
  decoder.read_members(1, out.type);
  out.spread = Spread::handler;
  out.handler = store_later;
}

}  // namespace labrun::sim
