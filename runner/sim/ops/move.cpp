// Moves between registers, and to and from the parameters of calls, which are rows too.
#include "sim/machine/access_groups.h"
#include "sim/ops/lanewise.h"

namespace labrun::sim {
namespace {

using Operands = const std::uint64_t*;

LABRUN_VECTORISED void copy_rows(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  for (std::size_t index = 0; index < instruction.writes.size(); ++index) {
    commit(warp.rows[instruction.writes[index].row], warp.rows[instruction.reads[index].row],
           lanes);
  }
}

LABRUN_VECTORISED void copy_row(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  commit(warp.rows[instruction.result], warp.rows[instruction.operands[0]], lanes);
}

void copy_predicate(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  write_predicate(warp, instruction.result, warp.rows[instruction.operands[0]][0], lanes);
}

void unpack(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  for (const unsigned lane : Lanes{lanes}) {
    std::uint64_t bits = read_lane(warp, instruction.reads[0], lane);
    for (const Slot& part : instruction.writes) {
      write_lane(warp, part, lane, extended(bits, instruction.source_type));
      bits >>= instruction.source_type.bits;
    }
  }
}

std::uint64_t pack(const Instruction& instruction, Operands operands) {
  std::uint64_t bits = 0;
  for (std::size_t index = instruction.reads.size(); index-- > 0;) {
    bits =
        bits << instruction.source_type.bits | extended(operands[index], instruction.source_type);
  }
  return bits;
}

void append_rows(std::vector<Slot>& rows, const Slot& slot, ptx::Type type) {
  for (RowIndex half = 0; half < rows_for(type.bytes()); ++half) {
    rows.push_back({.row = slot.row + half, .predicate = slot.predicate});
  }
}

// A simulator has no time to tell. This clock only moves forward, so that a loop on it ends.
void read_clock(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  warp.clock += 1000;
  for (const unsigned lane : Lanes{lanes}) {
    write_lane(warp, instruction.writes[0], lane, warp.clock);
  }
}

void decode_move(Decoder& decoder) {
  Instruction& out = decoder.out;
  const ptx::Type type = decoder.take_type();
  const std::vector<ptx::Operand> results = decoder.members(0);
  const std::vector<ptx::Operand> sources = decoder.members(1);
  const std::size_t parts = results.size() * sources.size();
  decoder.require(parts == 1 || ((parts == 2 || parts == 4) && results.size() != sources.size() &&
                                 type.bits >= 8 * parts));
  const ptx::Type part =
      parts == 1 ? type
                 : ptx::Type{ptx::Type::Kind::bits, static_cast<std::uint8_t>(type.bits / parts)};
  if (sources[0].name == "%clock" || sources[0].name == "%clock64" ||
      sources[0].name == "%globaltimer") {
    decoder.write(0, type);
    out.handler = read_clock;
    return;
  }
  const bool whole_rows = parts == 1 || part.bits == 32;
  const ptx::Type result_type = results.size() == 1 ? type : part;
  const ptx::Type source_type = sources.size() == 1 ? type : part;
  for (const ptx::Operand& result : results) {
    const Slot slot = decoder.result_slot(result, result_type);
    whole_rows ? append_rows(out.writes, slot, result_type) : out.writes.push_back(slot);
  }
  for (const ptx::Operand& source : sources) {
    const Slot slot = decoder.source_slot(source, source_type);
    whole_rows ? append_rows(out.reads, slot, source_type) : out.reads.push_back(slot);
  }
  out.source_type = part;
  if (whole_rows) {
    out.handler = type.is_predicate()      ? copy_predicate
                  : out.writes.size() == 1 ? copy_row
                                           : copy_rows;
    out.spread = Spread::rows;
  } else if (sources.size() == 1) {
    out.handler = unpack;
    out.spread = Spread::split;
  } else {
    use_scalar(decoder, pack);
    out.spread = Spread::bits;
  }
}

// For parameters narrower than a row, or than their register. `offset` is the byte within the row.
std::uint64_t extract_parameter(const Instruction& instruction, Operands operands) {
  return extended(operands[0] >> (8 * instruction.offset), instruction.type);
}

void insert_parameter(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  const std::uint64_t shift = 8 * instruction.offset;
  const auto field = static_cast<std::uint32_t>(low_bits(instruction.type.bits) << shift);
  for (const unsigned lane : Lanes{lanes}) {
    std::uint32_t& word = warp.rows[instruction.result][lane];
    word = merge(word, warp.rows[instruction.operands[0]][lane] << shift, field);
  }
  if (warp.marks.any()) {
    const BitMark value = warp.marks.bits_of(instruction.operands[0], lanes);
    const BitMark word = warp.marks.bits_of(instruction.result, lanes);
    BitMark mark;
    for (const unsigned lane : Lanes{lanes}) {
      mark.add(lane, value.unwritten_bits(lane) << shift & field, value.origin);
      mark.add(lane, word.unwritten_bits(lane) & ~field, word.origin);
    }
    warp.marks.set_bits(instruction.result, lanes, mark);
  }
}

}  // namespace

void take_local_address(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  const Address address = local_address(warp.grid.image, instruction.variant,
                                        warp.grid.contexts[warp.context].recursion) +
                          instruction.offset;
  commit(warp.rows[instruction.result], filled(static_cast<std::uint32_t>(address)), lanes);
  commit(warp.rows[instruction.result + 1], filled(static_cast<std::uint32_t>(address >> 32)),
         lanes);
}

bool decode_parameter_access(Decoder& decoder, bool is_store, std::size_t elements) {
  Instruction& out = decoder.out;
  const ptx::Operand& address = decoder.operand(is_store ? 0 : 1);
  const std::uint32_t scope = decoder.source().scope;
  const std::optional<Register> parameter = decoder.symbols().find_register(address.name, scope);
  if (!parameter ||
      decoder.symbols().find_variable(address.name, scope)->space != ptx::Space::param) {
    return false;
  }
  const ptx::Type type = out.type;
  const std::vector<ptx::Operand> values = decoder.members(is_store ? 1 : 0);
  decoder.require(values.size() == elements && address.value < 4 * parameter->rows &&
                  address.value + elements * type.bytes() <= 4 * parameter->rows &&
                  address.value % std::min(type.bytes(), 4U) == 0);
  std::uint64_t offset = address.value;
  for (const ptx::Operand& operand : values) {
    const Slot place{.row = parameter->row + static_cast<RowIndex>(offset / 4)};
    const Slot value =
        is_store ? decoder.source_slot(operand, type) : decoder.result_slot(operand, type);
    if (type.bytes() >= 4 && (is_store || value.wide == (type.bytes() == 8))) {
      append_rows(out.reads, is_store ? value : place, type);
      append_rows(out.writes, is_store ? place : value, type);
    } else if (is_store) {
      decoder.run_first({.handler = insert_parameter,
                         .spread = Spread::handler,
                         .type = type,
                         .offset = offset % 4,
                         .reads = {value},
                         .writes = {place}});
    } else {
      decoder.run_first({.handler = each_lane,
                         .spread = Spread::bits,
                         .type = type,
                         .offset = offset % 4,
                         .scalar = extract_parameter,
                         .reads = {place},
                         .writes = {value}});
    }
    offset += type.bytes();
  }
  out.handler = copy_rows;
  out.spread = Spread::rows;
  return true;
}

std::span<const Opcode> move_opcodes() {
  static constexpr Opcode opcodes[] = {{"mov", decode_move}};
  return opcodes;
}

}  // namespace labrun::sim
