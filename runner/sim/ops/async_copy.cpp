// cp.async: a copy from global to shared memory that is over only once its thread has waited for
// it. The bytes move at once, and the race detector keeps everyone off them until that wait.
#include <fmt/core.h>

#include "sim/ops/lanewise.h"
#include "sim/ops/mbarrier.h"
#include "sim/ops/request.h"

namespace labrun::sim {
namespace {

// The instruction's reads. Its own offset is the destination's, and `variant` is the copy's size.
enum Operand : std::size_t { destination, source, source_offset, source_size };

std::uint64_t bytes_to_read(const Warp& warp, const Instruction& instruction, unsigned lane) {
  const Slot& size = instruction.reads[source_size];
  const std::uint64_t value = read_lane(warp, size, lane);
  // A predicate in the place of the size says whether to ignore the source.
  return !size.predicate ? value : value != 0 ? 0 : instruction.variant;
}

// Reads only the first bytes of a lane's source, as the rest may lie past the end of the data.
void read_in_part(Warp& warp, const Instruction& instruction, Request& copy, unsigned lane) {
  const auto start = get<Address>(copy.addresses.data(), lane);
  const std::uint64_t bytes = bytes_to_read(warp, instruction, lane);
  if (bytes > copy.bytes || start % copy.bytes != 0) {
    warp.fail(bytes > copy.bytes ? FindingKind::out_of_bounds : FindingKind::misaligned,
              instruction, lane,
              fmt::format("starts an asynchronous copy of {0} bytes that reads {1} of them, from "
                          "{2} bytes past a multiple of {0}. The source must start at such a "
                          "multiple, and its size must be from 0 to {0}.",
                          copy.bytes, static_cast<std::int32_t>(bytes), start % copy.bytes));
    return;
  }
  const std::uint32_t step = bytes % 4 == 0 ? 4 : 1;
  for (std::uint32_t offset = 0; offset < bytes; offset += step) {
    Request piece{.lanes = lane_bit[lane], .bytes = step};
    put(piece.addresses.data(), lane, start + offset);
    load_request(warp, instruction, piece);
    copy.words[offset / 4][lane] |= piece.words[0][lane] << (8 * (offset % 4));
    copy.marks[offset / 4].add(lane, piece.marks[0].unwritten_bits(lane) << (8 * (offset % 4)),
                               piece.marks[0].origin);
  }
}

void start_copy(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  for (const Operand operand : {source, source_size}) {
    if (const Mark mark = warp.marks.of(instruction.reads[operand], lanes); mark.lanes != 0) {
      warp.machine.unwritten.report_use(mark, warp.site(instruction), "is used in an address");
      lanes &= ~mark.lanes;
    }
  }
  const std::uint64_t offset = read_lane(warp, instruction.reads[source_offset], 0);
  Request copy{.bytes = instruction.variant};
  std::uint64_t bytes_read = 0;
  for (const unsigned lane : Lanes{lanes}) {
    put(copy.addresses.data(), lane,
        address_in(&warp.rows[instruction.reads[source].row], offset, ptx::Space::global, lane));
    const std::uint64_t bytes = bytes_to_read(warp, instruction, lane);
    bytes_read += bytes;
    if (bytes == copy.bytes) {
      copy.lanes |= lane_bit[lane];
    } else if (bytes != 0) {
      read_in_part(warp, instruction, copy, lane);
    }
  }
  load_request(warp, instruction, copy);
  copy.lanes = lanes;
  for (const unsigned lane : Lanes{lanes}) {
    put(copy.addresses.data(), lane,
        address_in(&warp.rows[instruction.reads[destination].row], instruction.offset,
                   ptx::Space::shared, lane));
  }
  store_request(warp, instruction, copy, Intent::copy_later);
  warp.count(instruction, &Counters::async_copy_bytes, bytes_read);
}

void commit_group(Warp& warp, const Instruction& /*instruction*/, LaneMask lanes) {
  for (const unsigned lane : Lanes{lanes}) {
    ++warp.open_copy_group[lane];
  }
}

// `variant` is how many of the latest groups may stay under way.
void wait_for_groups(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  warp.machine.notify<&Observer::on_copy_wait>(warp, lanes, instruction.variant);
}

void wait_for_all(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  commit_group(warp, instruction, lanes);
  wait_for_groups(warp, instruction, lanes);
}

void decode_start(Decoder& decoder) {
  Instruction& out = decoder.out;
  decoder.take_one({"ca", "cg"});
  const std::size_t policies = decoder.take("L2::cache_hint") ? 1 : 0;
  decoder.ignore({"L2::"});
  decoder.require(decoder.take_space() == ptx::Space::shared);
  out.variant = decoder.constant(2);
  decoder.require(out.variant == 4 || out.variant == 8 || out.variant == 16);

  out.space = decoder.take_space();
  decoder.read_address(1);
  const Slot offset = decoder.symbols().linker().constant(out.offset, true);
  out.space = ptx::Space::shared;
  decoder.read_address(0);
  std::swap(out.reads[destination], out.reads[source]);
  out.reads.push_back(offset);

  const std::size_t size = decoder.operand_count() - policies > 3 ? 3 : 2;
  const auto named =
      decoder.symbols().find_register(decoder.operand(size).name, decoder.source().scope);
  decoder.read(size, named && named->predicate ? ptx::pred : ptx::b32);
  out.handler = start_copy;
}

void decode_copy(Decoder& decoder) {
  Instruction& out = decoder.out;
  decoder.require(decoder.take("async"));
  out.spread = Spread::handler;
  if (const bool reduces = decoder.take("reduce"); decoder.take("bulk")) {
    decode_bulk_copy(decoder, reduces);
  } else if (decoder.take("mbarrier") && decoder.take("arrive")) {
    decode_arrival_of_copies(decoder);
  } else if (decoder.take("commit_group")) {
    out.handler = commit_group;
  } else if (decoder.take("wait_group")) {
    out.variant = decoder.constant(0);
    out.handler = wait_for_groups;
  } else if (decoder.take("wait_all")) {
    out.handler = wait_for_all;
  } else {
    decode_start(decoder);
  }
}

}  // namespace

std::span<const Opcode> async_copy_opcodes() {
  static constexpr Opcode opcodes[] = {{"cp", decode_copy}};
  return opcodes;
}

}  // namespace labrun::sim
