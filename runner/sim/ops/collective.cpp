// Instructions in which the lanes of a warp take part together: shuffles, votes and __syncwarp.
// A lane waits until every live lane of its mask has reached one of the same kind, which since
// Volta need not be the same instruction.
#include <fmt/core.h>

#include <algorithm>

#include "sim/ops/lanewise.h"

namespace labrun::sim {
namespace {

// In `variant`. The operands are the mask, the value, and then whatever else the kind needs.
enum Kind : std::uint32_t {
  shuffle_up,
  shuffle_down,
  shuffle_butterfly,
  shuffle_index,
  vote_all,
  vote_any,
  vote_uniform,
  ballot,
  match_any,
  match_all,
  reduce_add,
  reduce_min,
  reduce_max,
  reduce_and,
  reduce_or,
  reduce_xor,
  elect,
  synchronise,
  meet,
};

std::uint64_t value_of(const Warp& warp, unsigned lane) {
  return get<std::uint64_t>(warp.exchange.values.data(), lane);
}

Origin absent_source(Warp& warp, const Instruction& instruction, Site site, unsigned lane,
                     unsigned source) {
  UnwrittenValues& unwritten = warp.machine.unwritten;
  if (const Origin known = unwritten.known(FindingKind::bad_shuffle, site, "");
      known != is_written) {
    return known;
  }
  const char* const why = !has_lane(warp.existing, source)
                              ? "does not exist in a block of this size"
                          : !has_lane(warp.live, source) ? "has already returned"
                                                         : "is not in the mask";
  return unwritten.add(
      {FindingKind::bad_shuffle, site, "",
       fmt::format("In this shuffle {} reads lane {}, which {} (the mask is {:#010x}), and so gets "
                   "an undefined value",
                   warp.grid.thread_text(warp.thread(lane)), source, why,
                   warp.rows[instruction.operands[0]][lane]),
       "Let all 32 lanes take part, with a neutral value in those that have no data: 0 for a sum, "
       "or the largest number for a minimum."});
}

void finish_shuffle(Warp& warp, const Instruction& instruction, Site site, LaneMask lanes,
                    LaneMask group) {
  const BitMark& unwritten = warp.exchange.unwritten;
  const Mark unsure_source = warp.marks.of(instruction.reads[2], lanes);
  BitMark mark;
  Row read_from{};
  LaneMask in_range = 0;
  for (const unsigned lane : Lanes{lanes}) {
    const std::uint32_t step = warp.rows[instruction.reads[2].row][lane] % warp_size;
    const std::uint32_t control = warp.rows[instruction.reads[3].row][lane];
    const std::uint32_t segment = control >> 8 & 31;
    const auto limit = static_cast<int>((lane & segment) | (control & 31 & ~segment));
    const std::array sources{lane - step, lane + step, lane ^ step,
                             (lane & segment) | (step & ~segment)};
    const auto wanted = static_cast<int>(sources[instruction.variant]);
    const bool valid = instruction.variant == shuffle_up ? wanted >= limit : wanted <= limit;
    const unsigned source = read_from[lane] = valid ? static_cast<unsigned>(wanted) : lane;
    in_range |= valid ? lane_bit[lane] : 0;
    warp.rows[instruction.result][lane] =
        has_lane(group, source) ? warp.exchange.values[0][source] : 0;
    if (has_lane(unsure_source.lanes, lane)) {
      mark.add(lane, ~0U, unsure_source.origin);
    } else if (!has_lane(group, source) && warp.machine.checking()) {
      mark.add(lane, ~0U,
               warp.machine.has_error() ? after_error
                                        : absent_source(warp, instruction, site, lane, source));
    } else {
      mark.add(lane, unwritten.unwritten_bits(source), unwritten.origin);
    }
  }
  warp.marks.set_bits(instruction.result, lanes, mark);
  warp.machine.notify<&Observer::on_exchange>(warp, instruction, lanes, group, &read_from);
  if (instruction.writes.size() == 2) {
    write_predicate(warp, instruction.writes[1].row, in_range, lanes);
    warp.marks.set(instruction.writes[1], lanes, {});
  }
}

LaneMask lanes_with(const Warp& warp, LaneMask group, std::uint64_t value) {
  LaneMask matching = 0;
  for (const unsigned lane : Lanes{group}) {
    matching |= value_of(warp, lane) == value ? lane_bit[lane] : 0;
  }
  return matching;
}

std::uint64_t result_for_group(const Warp& warp, const Instruction& instruction, LaneMask group) {
  const LaneMask votes = lanes_with(warp, group, 1);
  if (instruction.variant <= ballot) {
    const std::array<std::uint64_t, 4> results{votes == group, votes != 0,
                                               votes == group || votes == 0, votes};
    return results[instruction.variant - vote_all];
  }
  if (instruction.variant == match_all) {
    return lanes_with(warp, group, value_of(warp, first_lane(group))) == group ? group : 0;
  }
  Exact total = exact_value(value_of(warp, first_lane(group)), instruction.type);
  for (const unsigned lane : Lanes{group & (group - 1)}) {
    const Exact value = exact_value(value_of(warp, lane), instruction.type);
    const std::array results{total + value, std::min(total, value), std::max(total, value),
                             total & value, total | value,          total ^ value};
    total = results[instruction.variant - reduce_add];
  }
  return static_cast<std::uint64_t>(total);
}

// One unwritten vote spoils only its own bit of a ballot, which may well be masked off.
std::uint32_t unwritten_bits_of(const Warp& warp, const Instruction& instruction, LaneMask group) {
  const LaneMask unwritten = warp.exchange.unwritten.lanes & group;
  if (unwritten == 0 || instruction.variant == ballot || instruction.variant == match_any) {
    return unwritten;
  }
  const bool is_decided =
      (instruction.variant == vote_all || instruction.variant == vote_any) &&
      lanes_with(warp, group & ~unwritten, instruction.variant == vote_any ? 1 : 0) != 0;
  return is_decided ? 0 : ~0U;
}

// `lanes` are those of the group that wait at this instruction.
void finish(Warp& warp, const Instruction& instruction, Site site, LaneMask lanes, LaneMask group) {
  if (instruction.variant <= shuffle_index) {
    finish_shuffle(warp, instruction, site, lanes, group);
    return;
  }
  if (instruction.variant >= synchronise) {
    return;
  }
  if (instruction.variant == elect) {
    commit(warp.rows[instruction.result], filled(first_lane(group)), lanes);
    write_predicate(warp, instruction.writes[1].row, lane_bit[first_lane(group)], lanes);
    for (const Slot& slot : instruction.writes) {
      warp.marks.set(slot, lanes, {});
    }
    return;
  }
  const std::uint64_t shared_result =
      instruction.variant == match_any ? 0 : result_for_group(warp, instruction, group);
  const BitMark& unwritten = warp.exchange.unwritten;
  const std::uint32_t spoilt = unwritten_bits_of(warp, instruction, group);
  BitMark mark;
  for (const unsigned lane : Lanes{spoilt != 0 ? lanes : 0}) {
    const bool own_is_unknown = instruction.variant == match_any && has_lane(unwritten.lanes, lane);
    mark.add(lane, own_is_unknown ? ~0U : spoilt, unwritten.origin);
  }
  for (const Slot& slot : instruction.writes) {
    for (const unsigned lane : Lanes{lanes}) {
      write_lane(warp, slot, lane,
                 instruction.variant == match_any ? lanes_with(warp, group, value_of(warp, lane))
                                                  : shared_result);
    }
    warp.marks.set_bits(slot.row, lanes, mark);
  }
  warp.machine.notify<&Observer::on_exchange>(warp, instruction, lanes, group, nullptr);
}

void order_if_barrier(Warp& warp, const Instruction& instruction, LaneMask group) {
  if (instruction.variant == synchronise) {
    warp.machine.notify<&Observer::on_warp_barrier>(warp, group);
  }
}

const Instruction& instruction_of(const Warp& warp, const Path& path) {
  return warp.grid.image.code[path.pc - 1];
}

Site site_of(const Warp& warp, const Path& path) {
  const Site site = instruction_of(warp, path).site;
  return site != 0 ? site : warp.grid.contexts[path.context].site;
}

// The waiting lanes that gave the same mask as `lane`, to an instruction of the same kind.
LaneMask partners_of(const Warp& warp, const Path& own, unsigned lane) {
  LaneMask partners = 0;
  for (const Path& path : warp.paths) {
    if (path.wait == Wait::collective &&
        instruction_of(warp, path).variant == instruction_of(warp, own).variant) {
      for (const unsigned other : Lanes{path.lanes}) {
        partners |=
            warp.exchange.members[other] == warp.exchange.members[lane] ? lane_bit[other] : 0;
      }
    }
  }
  return partners;
}

void release(Warp& warp, const Instruction& instruction, LaneMask group) {
  order_if_barrier(warp, instruction, group);
  warp.exchange.waiting &= ~group;
  for (std::size_t index = warp.paths.size(); index-- > 0;) {
    const Path path = warp.paths[index];
    if (path.wait == Wait::collective && (path.lanes & group) != 0) {
      finish(warp, instruction_of(warp, path), site_of(warp, path), path.lanes & group, group);
      warp.paths[index].lanes &= ~group;
      warp.paths.push_back({path.pc, path.context, path.lanes & group});
    }
  }
  std::erase_if(warp.paths, [](const Path& path) { return path.lanes == 0; });
}

void deposit(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  Exchange& exchange = warp.exchange;
  if (const Mark mask = warp.marks.of(instruction.reads[0], lanes); mask.lanes != 0) {
    warp.machine.unwritten.doubt_use(mask, warp.site(instruction), "says which lanes take part");
  }
  if (instruction.reads.size() > 1) {
    for (const unsigned lane : Lanes{lanes}) {
      put(exchange.values.data(), lane, read_lane(warp, instruction.reads[1], lane));
    }
    const Mark mark = warp.marks.of(instruction.reads[1], lanes);
    exchange.unwritten.lanes &= exchange.waiting & ~lanes;
    for (const unsigned lane : Lanes{mark.lanes}) {
      const Slot& value = instruction.reads[1];
      exchange.unwritten.add(lane, value.wide ? ~0U : warp.marks.unwritten_bits(value.row, lane),
                             mark.origin);
    }
  }
  commit(exchange.members, warp.rows[instruction.operands[0]], lanes);
  for (const unsigned lane : Lanes{lanes}) {
    if (!has_lane(exchange.members[lane], lane)) {
      if (warp.machine.checking() &&
          warp.machine.is_new(FindingKind::bad_shuffle, warp.site(instruction))) {
        warp.fail(FindingKind::bad_shuffle, instruction, lane,
                  fmt::format("is lane {}, which is not in the mask {:#010x} that it gives here. "
                              "The mask must name every lane that takes part: "
                              "0xffffffff for the whole warp.",
                              lane, exchange.members[lane]));
      }
      exchange.members[lane] = lane_bit[lane];
    }
  }
}

// Reports a shuffle or vote that can never complete, and lets its lanes go on.
void abandon_collective(Warp& warp) {
  const Path path = *std::ranges::find(warp.paths, Wait::collective, &Path::wait);
  const unsigned lane = first_lane(path.lanes);
  const LaneMask partners = partners_of(warp, path, lane);
  const LaneMask members = warp.exchange.members[lane];
  if (instruction_of(warp, path).variant == meet) {
    release(warp, instruction_of(warp, path), partners);  // What follows reports the absent lanes.
    return;
  }
  warp.machine.report(
      FindingKind::bad_shuffle, site_of(warp, path),
      fmt::format(
          "The mask {:#010x} names lanes that never get here: {} waits for lane {}, which waits "
          "somewhere else. "
          "Move this line out of the branch, or give a mask with only the lanes that take it.",
          members, warp.grid.thread_text(warp.thread(lane)),
          first_lane(members & warp.live & ~partners)));
  release(warp, instruction_of(warp, path), partners);
}

void take_part(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  if (instruction.variant <= shuffle_index) {
    warp.count(instruction, &Counters::shuffles);
  }
  deposit(warp, instruction, lanes);
  const LaneMask members = warp.exchange.members[first_lane(lanes)];
  bool all_here = (members & warp.live) == lanes;
  for (const unsigned lane : Lanes{lanes}) {
    all_here = all_here && warp.exchange.members[lane] == members;
  }
  if (all_here) {
    order_if_barrier(warp, instruction, lanes);
    finish(warp, instruction, warp.site(instruction), lanes, lanes);
    return;
  }
  warp.exchange.waiting |= lanes;
  warp.exchange.abandon = abandon_collective;
  warp.wait(lanes, Wait::collective);
  complete_collectives(warp);
  warp.switch_path();
}

// The last operand of each is the mask.
void decode_collective(Decoder& decoder, std::uint32_t kind, ptx::Type result,
                       std::initializer_list<ptx::Type> sources) {
  Instruction& out = decoder.out;
  decoder.require(decoder.take("sync"));
  decoder.read(decoder.operand_count() - 1, ptx::b32);
  std::size_t index = 1;
  for (const ptx::Type type : sources) {
    decoder.read(index++, type);
  }
  if (kind != synchronise) {
    for (const ptx::Operand& member : decoder.members(0)) {
      out.writes.push_back(decoder.result_slot(member, out.writes.empty() ? result : ptx::pred));
    }
    decoder.require(!out.writes.empty());
  }
  out.variant = kind;
  out.spread = Spread::handler;
  out.handler = take_part;
}

void decode_shuffle(Decoder& decoder) {
  decoder.take_type();
  decode_collective(decoder, decoder.take_one({"up", "down", "bfly", "idx"}), ptx::b32,
                    {ptx::b32, ptx::b32, ptx::b32});
}

void decode_vote(Decoder& decoder) {
  decode_collective(decoder, vote_all + decoder.take_one({"all", "any", "uni", "ballot"}),
                    decoder.take_type(), {ptx::pred});
}

void decode_match(Decoder& decoder) {
  decode_collective(decoder, match_any + decoder.take_one({"any", "all"}), ptx::b32,
                    {decoder.take_type()});
}

void decode_reduce(Decoder& decoder) {
  decoder.out.type = decoder.take_type();
  decoder.require(decoder.out.type.is_integer());
  decode_collective(decoder,
                    reduce_add + decoder.take_one({"add", "min", "max", "and", "or", "xor"}),
                    ptx::b32, {ptx::b32});
}

void decode_elect(Decoder& decoder) {
  decode_collective(decoder, elect, ptx::b32, {});
  decoder.require(decoder.out.writes.size() == 2);
}

void decode_active_mask(Decoder& decoder) {
  decoder.operands(decoder.take_type(), {});
  decoder.out.handler = [](Warp& warp, const Instruction& instruction, LaneMask lanes) {
    commit(warp.rows[instruction.result], filled(lanes), lanes);
  };
}

}  // namespace

void decode_warp_barrier(Decoder& decoder) {
  decode_collective(decoder, synchronise, ptx::b32, {});
}

Instruction meeting_of_warp(Decoder& decoder) {
  return {.handler = take_part,
          .spread = Spread::handler,
          .counted = false,
          .variant = meet,
          .reads = {decoder.symbols().linker().constant(all_lanes, false)}};
}

void complete_collectives(Warp& warp) {
  for (LaneMask untried = warp.exchange.waiting; untried != 0;) {
    const unsigned lane = first_lane(untried);
    const Path path = *std::ranges::find_if(
        warp.paths, [&](const Path& each) { return has_lane(each.lanes, lane); });
    const LaneMask partners = partners_of(warp, path, lane);
    if ((warp.exchange.members[lane] & warp.live) == partners) {
      release(warp, instruction_of(warp, path), partners);
    }
    untried &= ~partners;
  }
}

std::span<const Opcode> collective_opcodes() {
  static constexpr Opcode opcodes[] = {
      {"shfl", decode_shuffle}, {"vote", decode_vote},   {"match", decode_match},
      {"redux", decode_reduce}, {"elect", decode_elect}, {"activemask", decode_active_mask}};
  return opcodes;
}

}  // namespace labrun::sim
