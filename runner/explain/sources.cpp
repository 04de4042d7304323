#include "explain/sources.h"

#include <algorithm>

namespace labrun::explain {
namespace {

constexpr unsigned every_byte = 0xff;

unsigned bytes_from(unsigned first, unsigned count) {
  return first >= 8 ? 0 : (((1U << std::min(count, 8U)) - 1) << first) & every_byte;
}

// The sources of one lane of one event.
class Follower {
 public:
  Follower(const Trace& trace, const Event& event, unsigned lane, std::vector<Source>& sources)
      : trace_(trace),
        event_(event),
        operation_(*event.operation),
        instruction_(*operation_.instruction),
        lane_(lane),
        sources_(sources) {
    const bool transfers = operation_.kind == Kind::call || operation_.kind == Kind::leave;
    if (event.known && !transfers && instruction_.guard != sim::Instruction::unguarded) {
      add_row(operation_.read_rows.size() - 1, 0xf, Role::choice);
    }
  }

  void of_result(std::uint32_t row, unsigned bytes) {
    switch (event_.known ? operation_.kind : Kind::unknown) {
      case Kind::copy:
      case Kind::call:
      case Kind::leave:
        return add_row(row, bytes);
      case Kind::compute:
        return of_computed(row, bytes);
      case Kind::load:
      case Kind::atomic:
        return of_loaded(row, bytes);
      case Kind::tile_load:
      case Kind::product:
        return of_fragment(row, bytes);
      case Kind::shuffle:
        add_operand(2, every_byte, Role::address);
        if (row == 0) {
          const unsigned from =
              trace_.at(trace_.packed[event_.first_access], lane_) % sim::warp_size;
          sources_.push_back({Role::data, trace_.operand(event_, 1, from), bytes});
        }
        return;
      case Kind::vote:
        for (const unsigned from : sim::Lanes{event_.lanes}) {
          sources_.push_back({Role::data, trace_.operand(event_, 1, from)});
        }
        return;
      default:
        sources_.push_back({Role::unknown});
    }
  }

  void of_stored(const Access& store, std::uint32_t first, std::uint32_t count) {
    const Kind kind = event_.known ? operation_.kind : Kind::unknown;
    if (kind != Kind::unknown) {
      add_operand(0, every_byte, Role::address);
    }
    if (kind == Kind::store) {
      const std::uint32_t size = instruction_.type.bytes();
      for (std::uint32_t byte = first; byte < first + count; byte += size - byte % size) {
        add_operand(1 + byte / size,
                    bytes_from(byte % size, std::min(first + count - byte, size - byte % size)));
      }
    } else if (kind == Kind::atomic) {
      if (instruction_.source->opcode.find(".exch") == std::string::npos) {
        add_loaded(store, lane_, 0, store.bytes);
      }
      for (std::size_t index = 1; index < instruction_.reads.size(); ++index) {
        add_operand(index, every_byte);
      }
    } else if (kind == Kind::async_copy) {
      add_operand(1, every_byte, Role::address);
      add_own_loads(first, count);
    } else if (kind == Kind::tile_store && !operation_.fragments.empty()) {
      const unsigned size = operation_.fragments[0].layout.element_bits / 8;
      for (std::uint32_t element = first / size; element * size < first + count; ++element) {
        add_element(0, trace_.at(store.tile_elements, lane_) + element * store.tile_step);
      }
    } else {
      sources_.push_back({Role::unknown});
    }
  }

 private:
  void add_row(std::size_t row, unsigned bytes, Role role = Role::data) {
    if ((bytes & 0xf) != 0) {
      sources_.push_back({role, trace_.row_read(event_, row, lane_), bytes & 0xf});
    }
  }

  void add_operand(std::size_t index, unsigned bytes, Role role = Role::data) {
    add_row(operation_.first_row_of.at(index), bytes, role);
    if (instruction_.reads[index].wide) {
      add_row(operation_.first_row_of[index] + 1, bytes >> 4, role);
    }
  }

  void add_loaded(const Access& load, unsigned lane, std::uint32_t first, std::uint32_t count) {
    for (const std::uint32_t end = std::min<std::uint32_t>(first + count, load.bytes);
         first < end;) {
      Span span = trace_.loaded(load, lane, first);
      span.bytes = std::min(span.bytes, end - first);
      sources_.push_back({.span = span});
      first += span.bytes;
    }
  }

  // A lane's loads, taken as one run of bytes.
  void add_own_loads(std::uint32_t first, std::uint32_t count) {
    std::uint32_t start = 0;
    for (std::uint32_t index = 0; index < event_.accesses; ++index) {
      const Access& load = trace_.accesses[event_.first_access + index];
      if (load.by == Access::By::store || !sim::has_lane(load.lanes, lane_)) {
        continue;
      }
      if (const std::uint32_t from = std::max(first, start); from < first + count) {
        add_loaded(load, lane_, from - start, first + count - from);
      }
      start += load.bytes;
    }
  }

  // Which of the instruction's results a row belongs to, and the bytes as that result's.
  std::pair<unsigned, unsigned> in_result(std::uint32_t row, unsigned bytes) const {
    const bool wide = instruction_.writes[0].wide;
    return {wide ? row / 2 : row, wide && row % 2 == 1 ? bytes << 4 : bytes};
  }

  void of_loaded(std::uint32_t row, unsigned row_bytes) {
    add_operand(0, every_byte, Role::address);
    const std::uint32_t size = instruction_.type.bytes();
    const auto [number, bytes] = in_result(row, row_bytes);
    const unsigned own = bytes & bytes_from(0, size);
    // A byte above the type is a zero, or a copy of the sign.
    const unsigned wanted = own != 0 ? own : instruction_.type.is_signed() ? 1U << (size - 1) : 0;
    for (unsigned rest = wanted; rest != 0;) {
      const auto first = static_cast<unsigned>(std::countr_zero(rest));
      const auto count = static_cast<unsigned>(std::countr_one(rest >> first));
      add_own_loads(number * size + first, count);
      rest &= ~bytes_from(first, count);
    }
  }

  void add_element(std::size_t which, unsigned index) {
    const Fragment& fragment = operation_.fragments[which];
    const unsigned place = fragment.places.at(index);
    const unsigned size = fragment.layout.element_bits / 8;
    const unsigned byte = place / sim::warp_size * size;
    sources_.push_back(
        {Role::data,
         trace_.operand(event_, fragment.first_register + byte / 4, place % sim::warp_size),
         bytes_from(byte % 4, size)});
  }

  void add_tile_element(unsigned index, unsigned size) {
    for (std::uint32_t number = 0; number < event_.accesses; ++number) {
      const Access& load = trace_.accesses[event_.first_access + number];
      for (const unsigned lane : sim::Lanes{load.lanes}) {
        const unsigned distance = index - trace_.at(load.tile_elements, lane);
        if (distance % load.tile_step == 0 && distance / load.tile_step < load.bytes / size) {
          return add_loaded(load, lane, distance / load.tile_step * size, size);
        }
      }
    }
    sources_.push_back({Role::unknown});
  }

  void of_fragment(std::uint32_t row, unsigned bytes) {
    if (operation_.fragments.empty() || operation_.fragments[0].layout.element_bits < 8) {
      sources_.push_back({Role::unknown});
      return;
    }
    const sim::Layout& layout = operation_.fragments.back().layout;
    const unsigned size = layout.element_bits / 8;
    for (unsigned byte = 0; byte < 4; byte += size) {
      if ((bytes & bytes_from(byte, size)) == 0) {
        continue;
      }
      const unsigned index = layout.index_of(lane_, (row % layout.registers() * 4 + byte) / size);
      if (operation_.kind == Kind::tile_load) {
        add_tile_element(index, size);
        continue;
      }
      const sim::Shape shape = operation_.shape;
      add_element(2, index);
      for (unsigned k = 0; k < shape.k; ++k) {
        add_element(0, index / shape.n * shape.k + k);
        add_element(1, k * shape.n + index % shape.n);
      }
    }
  }

  bool is_fixed(std::size_t index) const {
    return !trace_.event_of(trace_.operand(event_, index, lane_)).from_inputs;
  }
  std::uint64_t bits(std::size_t index) const { return trace_.operand_bits(event_, index, lane_); }

  // The bytes of an operand that end up in `bytes` when it is moved down by so many bits.
  static unsigned moved(unsigned bytes, std::int64_t down) {
    const std::int64_t whole = std::clamp<std::int64_t>(down >> 3, -9, 8);
    const auto by = [&](std::int64_t count) {
      return count >= 0 ? bytes << count : bytes >> -count;
    };
    return (by(whole) | (down % 8 != 0 ? by(whole + 1) : 0)) & every_byte;
  }

  // Returns false unless the instruction only moves bytes about.
  bool of_moved_bytes(unsigned number, unsigned bytes) {
    const std::string& name = operation_.name;
    const unsigned size = operation_.operand_type.bytes();
    const auto offset = static_cast<unsigned>(instruction_.offset);
    const std::size_t count = instruction_.reads.size();
    if (name == "mov" && count > 0) {
      const unsigned part = size / static_cast<unsigned>(count * instruction_.writes.size());
      for (unsigned index = 0; index < count; ++index) {
        add_operand(index, (bytes >> index * part & bytes_from(0, part)) << number * part);
      }
    } else if (name == "ld") {
      add_operand(0, (bytes & bytes_from(0, size)) << offset);
    } else if (name == "st") {
      add_operand(0, bytes >> offset & bytes_from(0, size));
      add_row(1, bytes & ~bytes_from(offset, size));
    } else if ((name == "shl" || name == "shr" || name == "bfe") && is_fixed(1)) {
      const auto distance = static_cast<std::int64_t>(bits(1) & 0xff);
      const unsigned kept = name == "bfe"
                                ? bytes_from(0, static_cast<unsigned>((bits(2) & 0xff) + 7) / 8)
                                : every_byte;
      add_operand(0,
                  moved(bytes & kept, name == "shl" ? -distance : distance) & bytes_from(0, size));
    } else if (name == "prmt" && operation_.modifier.empty() && is_fixed(2)) {
      for (const unsigned byte : sim::Lanes{bytes & 0xf}) {
        const std::uint64_t from = bits(2) >> 4 * byte & 7;
        add_operand(from / 4, 1U << from % 4);
      }
    } else if (name == "cvt" && instruction_.spread == sim::Spread::pair && count == 2) {
      add_operand(0, (bytes & 0xc) != 0 ? every_byte : 0);
      add_operand(1, (bytes & 0x3) != 0 ? every_byte : 0);
    } else if (name == "cvt" && operation_.modifier.empty() &&
               operation_.operand_type.is_integer() && operation_.result_type.is_integer()) {
      add_operand(0, bytes & bytes_from(0, std::min(size, operation_.result_type.bytes())));
    } else {
      return false;
    }
    return true;
  }

  void of_computed(std::uint32_t row, unsigned row_bytes) {
    const auto [number, bytes] = in_result(row, row_bytes);
    const std::string& name = operation_.name;
    const ptx::Type type = operation_.operand_type;
    if (name == "selp") {
      add_operand(bits(2) != 0 ? 0 : 1, bytes);
      add_operand(2, every_byte, Role::choice);
      return;
    }
    if (!type.is_predicate() && of_moved_bytes(number, bytes)) {
      return;
    }
    const bool is_bitwise =
        name == "and" || name == "or" || name == "xor" || name == "not" || name == "lop3";
    const bool multiplies = (name == "mul" || name == "fma" || name == "mad") && type.packed == 1;
    for (std::size_t index = 0; index < instruction_.reads.size(); ++index) {
      unsigned wanted =
          type.bytes() < 4 && name != "mad" ? bytes_from(0, type.bytes()) : every_byte;
      if (type.packed == 2 && name != "setp") {
        wanted = ((bytes & 0x3) != 0 ? 0x3U : 0U) | ((bytes & 0xc) != 0 ? 0xcU : 0U);
      } else if (is_bitwise && !type.is_predicate()) {
        wanted = bytes;
        for (const unsigned byte : sim::Lanes{name == "and" && is_fixed(1 - index) ? bytes : 0}) {
          wanted &= (bits(1 - index) >> 8 * byte & 0xff) == 0 ? ~(1U << byte) : every_byte;
        }
      } else if (multiplies && index < 2 && is_fixed(1 - index) &&
                 number_in(bits(1 - index), type) == 0) {
        continue;  // Such as the middle of a filter whose weight there is 0.
      }
      add_operand(index, wanted);
    }
  }

  const Trace& trace_;
  const Event& event_;
  const Operation& operation_;
  const sim::Instruction& instruction_;
  const unsigned lane_;
  std::vector<Source>& sources_;
};

}  // namespace

void add_sources(const Trace& trace, const Source& whole, std::vector<Source>& sources) {
  const auto& [role, value, bytes, span] = whole;
  const Access& access = trace.write_of(span);
  const unsigned lane = span.writer % sim::warp_size;
  if (span.bytes == 0 && trace.results[value.result].event != 0) {
    const Event& event = trace.event_of(value);
    Follower(trace, event, value.lane, sources).of_result(value.result - event.first_result, bytes);
  } else if (span.bytes == 0 || span.writer == 0 || access.by == Access::By::host_fill) {
    return;
  } else if (access.by == Access::By::host_copy) {
    sources.push_back({.span = trace.before_copy(span)});
  } else if (access.by == Access::By::unknown) {
    sources.push_back({Role::unknown});
  } else {
    const std::uint32_t first = span.position - trace.at(access.positions, lane);
    Follower(trace, trace.events[access.event], lane, sources)
        .of_stored(access, first, std::min<std::uint32_t>(span.bytes, access.bytes - first));
  }
}

}  // namespace labrun::explain
