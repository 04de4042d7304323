// Atomics and fences.
#include <cmath>
#include <cstring>

#include "sim/ops/float_format.h"
#include "sim/ops/lanewise.h"
#include "sim/ops/memory.h"

namespace labrun::sim {
namespace {

enum Operation : std::uint32_t {
  atomic_add,
  atomic_and,
  atomic_or,
  atomic_xor,
  increment,
  decrement,
  exchange,
  compare_and_swap,
  atomic_minimum,
  atomic_maximum
};

std::uint64_t float_sum(ptx::Type type, bool flush, std::uint64_t old, std::uint64_t value) {
  std::uint64_t result = 0;
  for (unsigned shift = 0; shift < type.bits * type.packed; shift += type.bits) {
    const double sum =
        decode_float(type, old >> shift, flush) + decode_float(type, value >> shift, flush);
    result |= encode_float(type, sum, Rounding::nearest, flush) << shift;
  }
  return result;
}

// The memory ends up unwritten where the operand was and, unless it is replaced, where it was
// itself.
void follow_unwritten(Warp& warp, const Instruction& instruction, const Access& access) {
  UnwrittenValues& unwritten = warp.machine.unwritten;
  const bool replaces = instruction.variant == exchange || instruction.variant == compare_and_swap;
  const bool is_bitwise =
      replaces || (instruction.variant >= atomic_and && instruction.variant <= atomic_xor);
  const std::uint32_t piece_bytes = std::min(access.bytes, 4U);
  for (RowIndex half = 0; half < rows_for(access.bytes); ++half) {
    const RowIndex operand = instruction.reads.back().row + half;
    BitMark old;
    BitMark result = warp.marks.bits_of(operand, access.lanes);
    if (has_marks(access, 4 * half, piece_bytes)) {
      old = unwritten.loaded(warp, instruction, access, 4 * half, piece_bytes);
    }
    for (const unsigned lane : Lanes{instruction.variant == exchange ? 0 : old.lanes}) {
      result.add(lane, is_bitwise ? old.unwritten_bits(lane) : ~0U, old.origin);
      unwritten.note_computed_with(old.origin);
    }
    for (const Slot& slot : instruction.writes) {
      warp.marks.set_bits(slot.row + half, access.lanes, old);
    }
    unwritten.stored(warp, instruction, access, 4 * half, piece_bytes, &result);
  }
}

bool changes_nothing(const Warp& warp, const Instruction& instruction, LaneMask lanes) {
  std::uint64_t operands = 0;
  for (const unsigned lane : Lanes{lanes}) {
    operands |= read_lane(warp, instruction.reads[1], lane);
  }
  return operands == 0 && (instruction.variant == atomic_add || instruction.variant == atomic_or);
}

Touch touch_of(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  const bool is_seen = warp.grid.use_of_result(warp, instruction).any();
  switch (instruction.variant) {
    case compare_and_swap:
      return Touch::compare;
    case atomic_minimum:
    case atomic_maximum:
      return is_seen ? Touch::compare : Touch::extreme;
    case exchange:
      return is_seen ? Touch::atomic : Touch::flag_write;
    default:
      break;
  }
  const bool only_reads =
      warp.machine.reads_old_values() && changes_nothing(warp, instruction, lanes);
  return !is_seen ? Touch::accumulate : only_reads ? Touch::poll : Touch::atomic;
}

void update(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  Machine& machine = warp.machine;
  const ptx::Type type = instruction.type;
  const Touch touch = machine.checking() ? touch_of(warp, instruction, lanes) : Touch::atomic;
  AccessGroups groups(warp, instruction, lanes, type.bytes(), Intent::update);
  while (groups.next()) {
    const Access& access = groups.access;
    const bool keeps_old = touch != Touch::poll && machine.reads_old_values();
    LaneMask changed = 0;
    for (const unsigned lane : Lanes{access.lanes}) {
      std::byte* const place = &access.region->data[access.positions[lane]];
      std::uint64_t old = 0;
      std::memcpy(&old, place, access.bytes);
      const std::uint64_t result = atomic_result(
          instruction.variant, type, type == ptx::f32 && access.region->space == ptx::Space::global,
          old, read_lane(warp, instruction.reads[1], lane),
          read_lane(warp, instruction.reads.back(), lane));
      std::memcpy(place, &result, access.bytes);
      changed |= (result & low_bits(8 * access.bytes)) != old ? lane_bit[lane] : 0;
      for (const Slot& slot : instruction.writes) {
        write_lane(warp, slot, lane, old);
      }
      if (keeps_old) {
        machine.notify<&Observer::on_replace>(
            warp, instruction, access, touch, lane,
            std::bit_cast<LaneBytes>(std::array{old, std::uint64_t{0}}));
      }
    }
    note_change(warp, instruction, access, changed);
    if (changed == 0 && !instruction.writes.empty() && touch != Touch::accumulate &&
        touch != Touch::extreme) {
      warp.note_poll(instruction, access.positions[first_lane(access.lanes)]);
    }
    note_access(warp, instruction, access, touch, access.lanes & ~changed);
    if (machine.checking()) {
      follow_unwritten(warp, instruction, access);
    }
  }
  spoil_results(warp, instruction, groups.refused);
}

void decode_atomic(Decoder& decoder) {
  if (decoder.take("async")) {
    decode_async_store(decoder);
    return;
  }
  Instruction& out = decoder.out;
  take_memory_order(decoder);
  out.space = decoder.take_space();
  out.variant = take_atomic_operation(decoder);
  decoder.ignore({"noftz", "L2::"});
  out.type = decoder.take_type();
  decoder.require(out.type.is_integer() || (out.type.is_float() && out.variant == atomic_add));
  out.flops = out.type.is_float() ? out.type.packed : 0;
  std::size_t index = 0;
  if (decoder.opcode() == "atom") {
    decoder.write(index++, out.type);
  }
  decoder.read_address(index++);
  decoder.read(index++, out.type);
  if (out.variant == compare_and_swap) {
    decoder.read(index, out.type);
  }
  out.updates = out.strong = true;
  out.adds = out.variant == atomic_add;
  out.spread = Spread::handler;
  out.handler = update;
}

// The simulator has one copy of a tensor map, and no memory with two addresses.
void decode_proxy_fence(Decoder& decoder) {
  const bool is_for_async = decoder.take_any({"async", "async::generic"}).has_value();
  decoder.ignore({""});
  decoder.out.handler =
      !is_for_async ? do_nothing : [](Warp& warp, const Instruction&, LaneMask lanes) {
        warp.machine.notify<&Observer::on_proxy_fence>(warp, lanes);
      };
}

void decode_fence(Decoder& decoder) {
  if (decoder.take("proxy")) {
    decode_proxy_fence(decoder);
    return;
  }
  decoder.ignore({"mbarrier_init", "sync_restrict"});
  decoder.ignore({"sc"});  // It is the same as a membar, which names no order.
  if (!take_memory_order(decoder)) {
    decoder.out.acquires = decoder.out.releases = true;
    decoder.out.variant = 1;
    decoder.symbols().linker().image().has_fences = true;
  }
  decoder.out.handler = [](Warp& warp, const Instruction& instruction, LaneMask lanes) {
    warp.machine.notify<&Observer::on_fence>(warp, instruction, lanes);
  };
}

}  // namespace

std::uint32_t take_atomic_operation(Decoder& decoder) {
  return decoder.take_one({"add", "and", "or", "xor", "inc", "dec", "exch", "cas", "min", "max"});
}

std::uint64_t atomic_result(std::uint32_t operation, ptx::Type type, bool flush, std::uint64_t old,
                            std::uint64_t operand, std::uint64_t replacement) {
  switch (operation) {
    case atomic_add:
      return type.is_float() ? float_sum(type, flush, old, operand) : old + operand;
    case atomic_and:
      return old & operand;
    case atomic_or:
      return old | operand;
    case atomic_xor:
      return old ^ operand;
    case increment:
      return old >= operand ? 0 : old + 1;
    case decrement:
      return old == 0 || old > operand ? operand : old - 1;
    case exchange:
      return operand;
    case compare_and_swap:
      return old == extended(operand, type) ? replacement : old;
    default:
      break;
  }
  if (type.is_float()) {
    const double a = decode_float(type, old);
    const double b = decode_float(type, operand);
    const bool is_less = b < a || (a == b && std::signbit(b));
    return encode_float(
        type,
        std::isnan(a) || (!std::isnan(b) && is_less == (operation == atomic_minimum)) ? b : a);
  }
  return (exact_value(operand, type) < exact_value(old, type)) == (operation == atomic_minimum)
             ? operand
             : old;
}

std::span<const Opcode> atomic_opcodes() {
  static constexpr Opcode opcodes[] = {{"atom", decode_atomic},
                                       {"red", decode_atomic},
                                       {"fence", decode_fence},
                                       {"membar", decode_fence}};
  return opcodes;
}

}  // namespace labrun::sim
