// Loads and stores. Each moves its bytes in pieces of at most one row.
#include "sim/ops/memory.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "sim/machine/block.h"
#include "sim/ops/inlined.h"
#include "sim/ops/row_check.h"

namespace labrun::sim {
namespace {

template <class Piece>
LABRUN_VECTORISED void gather(const std::byte* data, const Access& access, Row& row) {
  Row values;
  for (unsigned lane = 0; lane < warp_size; ++lane) {
    Piece piece;
    std::memcpy(&piece, data + access.positions[lane], sizeof piece);
    values[lane] = static_cast<std::uint32_t>(piece);  // NOLINT(bugprone-signed-char-misuse)
  }
  commit(row, values, access.lanes);
}

void load_piece(ptx::Type type, const std::byte* data, const Access& access, Row& row) {
  if (type.bytes() >= 4) {
    gather<std::uint32_t>(data, access, row);
  } else if (type.bytes() == 2) {
    (type.is_signed() ? gather<std::int16_t> : gather<std::uint16_t>)(data, access, row);
  } else {
    (type.is_signed() ? gather<std::int8_t> : gather<std::uint8_t>)(data, access, row);
  }
}

// Both return the lanes that changed the memory.
LABRUN_VECTORISED LaneMask replace_words(std::byte* data, const Row& row) {
  LaneMask changed = 0;
  for (std::size_t lane = 0; lane < warp_size; ++lane) {
    std::uint32_t old = 0;
    std::memcpy(&old, data + sizeof old * lane, sizeof old);
    changed |= lane_bit[lane] & (old != row[lane] ? ~0U : 0U);
  }
  std::memcpy(data, &row, sizeof row);
  return changed;
}

template <class Piece>
LaneMask scatter(Region& region, std::uint32_t offset, const Access& access, const Row& row) {
  std::byte* const data = region.data.data() + offset;
  LaneMask changed = 0;
  if (sizeof(Piece) == 4 && access.is_contiguous) {
    return replace_words(data + access.positions[0], row);
  }
  for (const unsigned lane : Lanes{access.lanes}) {
    const auto piece = static_cast<Piece>(row[lane]);
    changed |=
        std::memcmp(data + access.positions[lane], &piece, sizeof piece) != 0 ? lane_bit[lane] : 0;
    std::memcpy(data + access.positions[lane], &piece, sizeof piece);
  }
  return changed;
}

void widen(Warp& warp, const Slot& slot, ptx::Type type, LaneMask lanes) {
  for (const unsigned lane : Lanes{lanes}) {
    write_lane(warp, slot, lane, extended(warp.rows[slot.row][lane], type));
  }
  warp.marks.set(slot.row + 1, lanes, type.is_signed() ? warp.marks.of(slot.row, lanes) : Mark{});
}

LABRUN_VECTORISED bool load_compact_access(const Access& access, Row& row) {
  Octet wrong{};
  load_compact(*access.region, access.positions, 0, row, wrong);
  return is_zero(wrong);
}

LABRUN_VECTORISED void load_word(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  if (Access access;
      lanes == all_lanes && !warp.marks.any() && load_words(warp, instruction, access)) {
    note_access(warp, instruction, access, Touch::read);
  } else {
    load(warp, instruction, lanes);
  }
}

Merged merging_of(Decoder& decoder) {
  const auto& merged = decoder.symbols().linker().program().merged;
  const auto found = merged.find(&decoder.source());
  return found == merged.end() ? Merged{} : found->second;
}

// Returns the number of elements.
std::size_t take_access_modifiers(Decoder& decoder) {
  Instruction& out = decoder.out;
  out.strong = decoder.take("volatile") || take_memory_order(decoder);
  decoder.take("mmio");
  out.space = decoder.take_space();
  decoder.take("weak");
  decoder.take_any({"ca", "cg", "cs", "lu", "cv", "wb", "wt"});
  out.read_only = decoder.take("nc") || decoder.opcode() == "ldu";
  decoder.ignore({"L1::", "L2::"});
  const std::size_t elements = decoder.take("v2") ? 2 : decoder.take("v4") ? 4 : 1;
  out.type = decoder.take_type();
  decoder.require(!out.type.is_predicate());
  out.variant = static_cast<std::uint32_t>(elements * out.type.bytes());
  out.spread = Spread::handler;
  return elements;
}

void decode_load(Decoder& decoder) {
  Instruction& out = decoder.out;
  const std::size_t elements = take_access_modifiers(decoder);
  if (out.space == ptx::Space::param && decode_parameter_access(decoder, false, elements)) {
    return;
  }
  decoder.read_address(1);
  decoder.require(decoder.write_members(0, out.type) == elements);
  add_row_check(decoder, 1);
  out.merged = merging_of(decoder);
  const Image& image = decoder.symbols().linker().image();
  const bool is_word = out.variant == 4 && elements == 1 && !out.writes[0].wide && !out.strong &&
                       out.offset + (1U << 30) < 1U << 31;
  out.loads_word = is_word && !image.host && !image.is_asynchronous;
  out.handler = out.loads_word ? load_word : load;
}

void decode_store(Decoder& decoder) {
  if (decoder.take("async")) {
    decode_async_store(decoder);
    return;
  }
  Instruction& out = decoder.out;
  const std::size_t elements = take_access_modifiers(decoder);
  if (out.space == ptx::Space::param && decode_parameter_access(decoder, true, elements)) {
    return;
  }
  decoder.read_address(0);
  decoder.require(decoder.read_members(1, out.type) == elements);
  add_row_check(decoder, 0);
  out.merged = merging_of(decoder);
  out.handler = store;
}

void decode_prefetch(Decoder& decoder) {
  decoder.ignore({""});
  decoder.out.handler = do_nothing;
}

// A cache policy changes no value, so any number will do for one.
void decode_cache_policy(Decoder& decoder) {
  decoder.ignore({""});
  decoder.write(0, ptx::b64);
  use_scalar(decoder, [](const Instruction&, const std::uint64_t*) { return std::uint64_t{0}; });
}

}  // namespace

bool take_memory_order(Decoder& decoder) {
  const std::optional<std::uint32_t> order =
      decoder.take_any({"relaxed", "acquire", "release", "acq_rel", "sc"});
  decoder.out.acquires = order == 1U || order >= 3U;
  decoder.out.releases = order >= 2U;
  decoder.symbols().linker().image().has_fences |= decoder.out.releases;
  // Where blocks reach into each other, a cluster is taken for the whole GPU. Elsewhere it is a
  // block.
  const std::uint32_t scope = decoder.take_any({"cta", "cluster", "gpu", "gl", "sys"}).value_or(2);
  decoder.out.block_scope =
      scope == 0 || (scope == 1 && !decoder.symbols().linker().image().is_asynchronous);
  return order.has_value();
}

void note_change(Warp& warp, const Instruction& instruction, const Access& access,
                 LaneMask changed) {
  if (changed == 0 || access.region->space == ptx::Space::local) {
    return;
  }
  if (access.region->space == ptx::Space::global || instruction.strong) {
    warp.note_progress();
  }
  if (access.region->role == BufferRole::input && warp.machine.checking() &&
      warp.machine.is_new(FindingKind::input_modified, warp.site(instruction))) {
    const unsigned lane = first_lane(changed);
    warp.fail(FindingKind::input_modified, instruction, lane,
              fmt::format("changes {}, but inputs must come back unchanged. Keep work in progress "
                          "in shared memory, or in memory from cudaMalloc.",
                          access.element(lane)));
  }
}

void spoil_results(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  if (lanes == 0) {
    return;
  }
  for (const Slot& slot : instruction.writes) {
    for (const unsigned lane : Lanes{lanes}) {
      write_lane(warp, slot, lane, ~std::uint64_t{0});
    }
    warp.marks.set(slot, lanes, {lanes, after_error});
  }
}

// For a load and a store, `variant` is the size of one lane's access.
[[gnu::noinline]] void load(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  Machine& machine = warp.machine;
  const ptx::Type type = instruction.type;
  const std::uint32_t piece_bytes = std::min(type.bytes(), 4U);
  AccessGroups groups(warp, instruction, lanes, instruction.variant, Intent::load);
  while (groups.next()) {
    const Access& access = groups.access;
    std::uint32_t offset = 0;
    const bool is_done = access.is_compact && type.bits * type.packed == 32 &&
                         !instruction.writes[0].wide &&
                         load_compact_access(access, warp.rows[instruction.result]);
    if (is_done) {
      warp.marks.set(instruction.result, all_lanes, {});
    }
    for (const Slot& slot : is_done ? std::span<const Slot>() : instruction.writes) {
      for (RowIndex row = slot.row; row < slot.row + rows_for(type.bytes());
           ++row, offset += piece_bytes) {
        load_piece(type, access.region->data.data() + offset, access, warp.rows[row]);
        if (has_marks(access, offset, piece_bytes)) {
          warp.marks.set_bits(
              row, access.lanes,
              machine.unwritten.loaded(warp, instruction, access, offset, piece_bytes));
        } else {
          warp.marks.set(row, access.lanes, {});
        }
      }
      if (slot.wide && type.bytes() < 8) {
        widen(warp, slot, type, access.lanes);
      }
    }
    if (instruction.strong) [[unlikely]] {
      warp.note_poll(instruction, access.positions[first_lane(access.lanes)]);
    }
    note_access(warp, instruction, access, instruction.strong ? Touch::poll : Touch::read);
  }
  if (groups.unsure.lanes != 0) [[unlikely]] {
    for (const Slot& slot : instruction.writes) {
      warp.marks.set(slot, groups.unsure.lanes, groups.unsure);
    }
  }
  if (groups.refused != 0) {
    spoil_results(warp, instruction, groups.refused);
  }
}

void store(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  Machine& machine = warp.machine;
  const std::uint32_t piece_bytes = std::min(instruction.type.bytes(), 4U);
  const auto store_piece = piece_bytes == 4   ? scatter<std::uint32_t>
                           : piece_bytes == 2 ? scatter<std::uint16_t>
                                              : scatter<std::uint8_t>;
  AccessGroups groups(warp, instruction, lanes, instruction.variant, Intent::store);
  while (groups.next()) {
    const Access& access = groups.access;
    std::vector<LaneBytes> before;
    for (const unsigned lane :
         Lanes{instruction.strong && machine.reads_old_values() ? access.lanes : 0}) {
      before.push_back(access.bytes_of(lane));
    }
    LaneMask changed = 0;
    std::uint32_t offset = 0;
    for (const Slot& slot : std::span(instruction.reads).subspan(1)) {
      for (RowIndex row = slot.row; row < slot.row + rows_for(instruction.type.bytes());
           ++row, offset += piece_bytes) {
        changed |= store_piece(*access.region, offset, access, warp.rows[row]);
        if (warp.marks.of(row, access.lanes).lanes != 0) {
          const BitMark mark = warp.marks.bits_of(row, access.lanes);
          machine.unwritten.stored(warp, instruction, access, offset, piece_bytes, &mark);
        } else if (machine.checking()) {
          machine.unwritten.stored(warp, instruction, access, offset, piece_bytes, nullptr);
        }
      }
    }
    note_change(warp, instruction, access, changed);
    for (const unsigned lane : Lanes{before.empty() ? 0 : access.lanes}) {
      machine.notify<&Observer::on_replace>(warp, instruction, access, Touch::flag_write, lane,
                                            before[lane_count(access.lanes & lowest_lanes(lane))]);
    }
    note_access(warp, instruction, access, instruction.strong ? Touch::flag_write : Touch::write,
                access.lanes & ~changed);
  }
}

std::span<const Opcode> memory_opcodes() {
  static constexpr Opcode opcodes[] = {{"ld", decode_load},
                                       {"ldu", decode_load},
                                       {"st", decode_store},
                                       {"prefetch", decode_prefetch},
                                       {"prefetchu", decode_prefetch},
                                       {"applypriority", decode_prefetch},
                                       {"createpolicy", decode_cache_policy}};
  return opcodes;
}

}  // namespace labrun::sim
