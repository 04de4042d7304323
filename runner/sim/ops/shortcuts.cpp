// Calling a handler costs more than the commonest instructions do. So a warp that nothing is
// watching runs those in one loop. Unoptimised code also takes three instructions to add an index
// to a pointer, and two or three for the address of a shared array. The loop does such a sequence
// at once, and leaves out its temporaries.
#include <cstring>
#include <map>

#include "sim/ops/inlined.h"
#include "sim/ops/memory.h"
#include "sim/ops/row_check.h"

namespace labrun::sim {

enum class Shortcut : std::uint8_t {
  none,
  copy,
  copy_pair,
  copy_predicate,
  negate_predicate,
  add,
  add_wide,
  multiply,
  multiply_add,
  add_floats,
  multiply_floats,
  multiply_add_floats,
  widen_floats,
  multiply_add_doubles,
  less,
  not_less,
  argument,
  load_word,
  check_row,
  jump,
  branch,
  index,                // cvt, shl and add.
  index_in_row,         // Those, and check_row.
  shared_array,         // mov and cvta.
  shared_array_by_cvt,  // mov, cvt and cvta.
  index_shared_array,   // One of those, and then the index.
  index_shared_array_by_cvt,
};

namespace {

constexpr std::uint32_t shared_window_high = address_of(shared_window_id) >> 32;

void fill_lanes(Row& row, std::uint32_t value, LaneMask lanes) {
  write_rows<1>(&row, lanes, [&](Row* result, unsigned lane) { put(result, lane, value); });
}

// Writes combine(operands...) in each lane, for operands of 32 bits.
template <class T, class Combine>
void combine_rows(Row* rows, const Instruction& instruction, LaneMask lanes, Combine combine) {
  const std::array operands{&rows[instruction.operands[0]], &rows[instruction.operands[1]],
                            &rows[instruction.operands[2]]};
  write_rows<1>(&rows[instruction.result], lanes, [&](Row* result, unsigned lane) {
    put<T>(
        result, lane,
        combine(get<T>(operands[0], lane), get<T>(operands[1], lane), get<T>(operands[2], lane)));
  });
}

LaneMask lanes_with_less(const Row* rows, const Instruction& instruction) {
  const Row* const a = &rows[instruction.operands[0]];
  const Row* const b = &rows[instruction.operands[1]];
  LaneMask truth = 0;
  for (unsigned lane = 0; lane < warp_size; ++lane) {
    truth |= lane_bit[lane] & (get<std::int32_t>(a, lane) < get<std::int32_t>(b, lane) ? ~0U : 0U);
  }
  return truth;
}

// Adds an index to `base`, which is a wide register or else a shared address. Returns false, with
// nothing done, unless the low halves suffice: so they do for all but negative and huge indices.
// With `checks_row`, the scaled index must also pass the check that follows, its last reader.
template <bool is_shared, bool checks_row = false>
bool add_index(Row* rows, const Instruction* run, RowIndex base, LaneMask lanes) {
  const std::uint32_t shift = run[1].variant;
  Row scaled;
  Row sum;
  Octet indices{};
  Octet signs{};
#pragma GCC unroll 4
  for (unsigned part = 0; part < octets; ++part) {
    const Octet index = octets_of(rows[run[0].operands[0]])[part];
    const Octet start = octets_of(rows[base])[part];
    indices |= index;
    octets_of(scaled)[part] = index << shift;
    octets_of(sum)[part] = start + (index << shift);
    signs |= start & ~octets_of(sum)[part];  // A carry.
    if constexpr (checks_row) {
      signs |= run[3].variant - 1 - (index << shift);
    }
  }
  if (!is_zero(indices >> (31 - shift) | signs >> 31)) [[unlikely]] {
    return false;
  }
  Row* const result = &rows[run[2].result];
  Row* const product = &rows[run[1].result];
  const bool keeps_product = !checks_row && !run[2].reads[1].is_last_use;
  is_shared ? fill_lanes(result[1], shared_window_high, lanes)
            : commit(result[1], rows[base + 1], lanes);
  commit(result[0], sum, lanes);
  if (keeps_product) {
    commit(product[0], scaled, lanes);
    fill_lanes(product[1], 0, lanes);
  }
  return true;
}

bool stays_in_row(const Row* rows, const Instruction& check) {
  Octet signs{};
  for (unsigned index = 0; index < octets; ++index) {
    const Octet bytes =
        octets_of(rows[check.operands[1]])[index] + static_cast<std::uint32_t>(check.offset);
    signs |= bytes | (check.variant - 1 - bytes);
  }
  return is_zero(signs & 1U << 31);
}

// Every warp begins with these, and no check has an interest in them. False if it is illegal.
bool load_argument(Warp& warp, const Instruction& load, LaneMask lanes) {
  const RegionBytes& arguments = warp.machine.memory.arguments.data;
  const Address offset =
      get<Address>(&warp.rows[load.operands[0]], 0) + load.offset - address_of(arguments_id);
  if ((offset & (load.variant - 1)) != 0 || offset >= arguments.size() ||
      offset + load.variant > arguments.size()) {
    return false;
  }
  for (std::size_t half = 0; half < rows_for(load.variant); ++half) {
    std::uint32_t word = 0;
    std::memcpy(&word, &arguments[offset + 4 * half], sizeof word);
    fill_lanes(warp.rows[load.result + half], word, lanes);
  }
  return true;
}

// Runs shortcuts that go straight on, and returns the first instruction that has none of those.
template <bool is_whole>
const Instruction* run_straight(Warp& warp, const Instruction* at) {
  Row* const rows = warp.rows;
  const LaneMask lanes = is_whole ? all_lanes : warp.lanes;
  for (;; ++at) {
    switch (at->shortcut) {
      case Shortcut::copy_pair:
        commit(rows[at->result + 1], rows[at->operands[1]], lanes);
        [[fallthrough]];
      case Shortcut::copy:
        commit(rows[at->result], rows[at->operands[0]], lanes);
        break;
      case Shortcut::copy_predicate:
        write_predicate(warp, at->result, rows[at->operands[0]][0], lanes);
        break;
      case Shortcut::negate_predicate:
        write_predicate(warp, at->result, ~rows[at->operands[0]][0], lanes);
        break;
      case Shortcut::add:
        combine_rows<std::uint32_t>(rows, *at, lanes, [](auto a, auto b, auto) { return a + b; });
        break;
      case Shortcut::add_wide:
        add_wide(warp, *at, lanes);
        break;
      case Shortcut::multiply:
        combine_rows<std::uint32_t>(rows, *at, lanes, [](auto a, auto b, auto) { return a * b; });
        break;
      case Shortcut::multiply_add:
        combine_rows<std::uint32_t>(rows, *at, lanes,
                                    [](auto a, auto b, auto c) { return a * b + c; });
        break;
      case Shortcut::add_floats:
        combine_rows<float>(rows, *at, lanes,
                            [](auto a, auto b, auto) { return canonical(a + b); });
        break;
      case Shortcut::multiply_floats:
        combine_rows<float>(rows, *at, lanes,
                            [](auto a, auto b, auto) { return canonical(a * b); });
        break;
      case Shortcut::multiply_add_floats:
        combine_rows<float>(rows, *at, lanes,
                            [](auto a, auto b, auto c) { return canonical(std::fma(a, b, c)); });
        break;
      case Shortcut::widen_floats:
      case Shortcut::multiply_add_doubles:
        if (!is_whole) {
          return at;
        }
        at->shortcut == Shortcut::widen_floats ? widen_floats(warp, *at, lanes)
                                               : multiply_add_doubles(warp, *at, lanes);
        break;
      case Shortcut::less:
      case Shortcut::not_less:
        write_predicate(
            warp, at->result,
            lanes_with_less(rows, *at) ^ (at->shortcut == Shortcut::less ? 0 : all_lanes), lanes);
        break;
      case Shortcut::argument:
        if (!load_argument(warp, *at, lanes)) {
          return at;
        }
        break;
      case Shortcut::check_row:
        if (!stays_in_row(rows, *at)) {
          return at;
        }
        break;
      case Shortcut::index:
        if (!add_index<false>(rows, at, at[2].operands[0], lanes)) {
          return at;
        }
        at += 2;
        break;
      case Shortcut::index_in_row:
        if (!add_index<false, true>(rows, at, at[2].operands[0], lanes)) {
          return at;
        }
        at += 3;
        break;
      case Shortcut::shared_array:
      case Shortcut::shared_array_by_cvt: {
        const Row& address = rows[at->operands[0]];
        at += at->shortcut == Shortcut::shared_array ? 1 : 2;
        commit(rows[at->result], address, lanes);
        fill_lanes(rows[at->result + 1], shared_window_high, lanes);
        break;
      }
      case Shortcut::index_shared_array:
      case Shortcut::index_shared_array_by_cvt: {
        const Instruction* const run = at + (at->shortcut == Shortcut::index_shared_array ? 2 : 3);
        if (!add_index<true>(rows, run, at->operands[0], lanes)) {
          return at;
        }
        at = run + 2;
        break;
      }
      default:
        return at;
    }
  }
}

// The instructions from one on, for choosing its shortcut.
class Sequence {
 public:
  explicit Sequence(std::span<const Instruction> code) : code_(code) {}

  Shortcut shortcut() const {
    using enum Shortcut;
    static const std::map<std::string_view, Shortcut> by_opcode{
        {"add.s32", add},
        {"cvt.f64.f32", widen_floats},
        {"fma.rn.f64", multiply_add_doubles},
        {"add.s64", add_wide},
        {"mul.lo.s32", multiply},
        {"mad.lo.s32", multiply_add},
        {"add.f32", add_floats},
        {"mul.f32", multiply_floats},
        {"fma.rn.f32", multiply_add_floats},
        {"setp.lt.s32", less},
        {"setp.ge.s32", not_less},
        {"not.pred", negate_predicate},
        {"mov.pred", copy_predicate}};
    const Instruction& first = code_[0];
    const bool is_guarded = first.guard != Instruction::unguarded;
    if (first.flow == Flow::branch && first.reads.empty()) {
      return is_guarded ? branch : jump;
    }
    if (first.handler == sim::check_row && !is_guarded) {
      return check_row;
    }
    if (opcode(0).empty()) {
      return none;
    }
    if (const std::size_t length = shared_array_length(); length != 0) {
      if (adds_index(length) && feeds_only(length - 1, length + 2, 0) &&
          code_[length].operands[0] != code_[length - 1].result) {
        return length == 2 ? index_shared_array : index_shared_array_by_cvt;
      }
      return length == 2 ? shared_array : shared_array_by_cvt;
    }
    if (adds_index(0)) {
      const Instruction& next = code_[3];
      const bool checks_row = next.handler == sim::check_row && next.offset == 0 &&
                              next.variant < 1U << 31 && feeds_only(1, 3, 1);
      return checks_row ? index_in_row : index;
    }
    const std::vector<Slot>& writes = first.writes;
    if (const auto found = by_opcode.find(opcode(0)); found != by_opcode.end()) {
      return writes.size() == 1 ? found->second : none;
    }
    if (first.spread == Spread::rows && writes.size() == 2) {
      return writes[1].row == first.result + 1 && writes[1].row != first.operands[0] &&
                     first.result != first.operands[1]
                 ? copy_pair
                 : none;
    }
    if (first.spread == Spread::rows && writes.size() == 1) {
      return copy;
    }
    const bool is_argument = opcode(0).starts_with("ld.param") && first.spread == Spread::handler &&
                             first.reads[0].constant && writes.size() == 1 &&
                             first.variant == (writes[0].wide ? 8U : 4U);
    return is_argument ? argument : first.loads_word ? load_word : none;
  }

 private:
  // Empty unless this is all or the last part of a PTX instruction with operands, a result and no
  // guard.
  std::string_view opcode(std::size_t at) const {
    if (at + 1 >= code_.size()) {
      return {};
    }
    const Instruction& each = code_[at];
    return each.source != nullptr && each.source != code_[at + 1].source &&
                   each.guard == Instruction::unguarded && !each.reads.empty() &&
                   !each.writes.empty()
               ? std::string_view(each.source->opcode)
               : std::string_view();
  }

  // Whether the result of one goes to this operand of another, and nowhere else.
  bool feeds_only(std::size_t maker, std::size_t user, std::size_t operand) const {
    const std::vector<Slot>& reads = code_[user].reads;
    return reads[operand].is_last_use && reads[operand].row == code_[maker].result &&
           std::ranges::count(reads, code_[maker].result, &Slot::row) == 1;
  }

  // How many instructions make the generic address of a shared array; 0 if they do not.
  std::size_t shared_array_length() const {
    const std::size_t last = opcode(1) == "cvt.u64.u32" ? 2 : 1;
    return opcode(0) == (last == 2 ? "mov.u32" : "mov.u64") && code_[0].spread == Spread::rows &&
                   opcode(last) == "cvta.shared.u64" && feeds_only(0, 1, 0) &&
                   feeds_only(last - 1, last, 0)
               ? last + 1
               : 0;
  }

  bool adds_index(std::size_t at) const {
    if ((opcode(at) != "cvt.s64.s32" && opcode(at) != "cvt.u64.u32") ||
        opcode(at + 1) != "shl.b64" || opcode(at + 2) != "add.s64") {
      return false;
    }
    const Instruction& shift = code_[at + 1];
    const Instruction& sum = code_[at + 2];
    return shift.variant != 0 && feeds_only(at, at + 1, 0) && sum.operands[1] == shift.result &&
           sum.operands[0] != shift.result && sum.result != shift.result;
  }

  std::span<const Instruction> code_;
};

LABRUN_VECTORISED std::int64_t run_unwatched(Warp& warp, std::int64_t most) {
  const Instruction* const code = warp.grid.image.code.data();
  const Instruction* at = warp.next();
  std::int64_t executed = 0;
  Access access;
  while (true) {
    const Instruction* const start = at;
    at = warp.lanes == all_lanes ? run_straight<true>(warp, at) : run_straight<false>(warp, at);
    executed += at - start + 1;
    if ((at->shortcut == Shortcut::jump || at->shortcut == Shortcut::branch) &&
        warp.paths.empty() && executed < most) {
      const LaneMask taken = warp.active_in(*at);
      if (taken == warp.lanes) {
        at = code + at->targets[0];
        continue;
      }
      if (taken == 0) {
        at = code + at->targets[1];
        continue;
      }
    }
    if (at->shortcut == Shortcut::load_word && warp.lanes == all_lanes) {
      warp.pass(*at);
      load_words(warp, *at, access) ? note_access(warp, *at, access, Touch::read)
                                    : load(warp, *at, all_lanes);
    } else {
      warp.run_plainly(*at);
    }
    if (!warp.is_running() || warp.marks.any() || executed >= most) {
      return executed;
    }
    at = warp.next();
  }
}

}  // namespace

std::int64_t (*const run_shortcuts)(Warp&, std::int64_t) = run_unwatched;

void add_shortcuts(std::span<Instruction> code) {
  for (std::size_t index = 0; index < code.size(); ++index) {
    code[index].shortcut = Sequence(code.subspan(index)).shortcut();
  }
}

}  // namespace labrun::sim
