#include "sim/machine/unwritten.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <utility>

#include "sim/machine/warp.h"

namespace labrun::sim {
namespace {

// The declared variable behind an access that the compiler made through the whole frame.
std::string element_name(const Warp& warp, const Access& access, unsigned lane,
                         std::uint32_t offset, std::uint32_t bytes) {
  const Object* object = access.object;
  std::uint32_t within = access.offset(lane) + offset;
  if (access.region->space == ptx::Space::local) {
    const std::uint32_t place = (access.positions[lane] + offset) % access.lane_stride;
    for (const LocalObject& local : warp.grid.image.locals) {
      if (place - local.offset < local.object.bytes && local.object.element_bytes != 0) {
        object = &local.object;
        within = place - local.offset;
      }
    }
    if (object->element_bytes == 0) {
      return "a local variable";
    }
  }
  return object->element(within, bytes);
}

const char* advice_for(const Region& region) {
  if (region.space == ptx::Space::shared) {
    return "Shared memory is uninitialised at first, not zero: write every element that is read, "
           "also in threads past the end of the data.";
  }
  if (region.space == ptx::Space::local) {
    return "A local variable or array is uninitialised at first, not zero: give it a value first.";
  }
  return region.is_output()
             ? "An output is uninitialised at first, not zero: assign to it, or clear "
               "it first with cudaMemset, whose size is in bytes."
             : "Fresh memory is uninitialised, not zero: write it first, or clear "
               "it with cudaMemset. Sizes are in bytes.";
}

}  // namespace

Origin UnwrittenValues::known(FindingKind kind, Site site, const std::string& region) const {
  const auto found = std::find_if(causes_.begin() + 1, causes_.end(), [&](const Cause& cause) {
    return cause.kind == kind && cause.site == site && cause.region == region;
  });
  return found == causes_.end() ? is_written : static_cast<Origin>(found - causes_.begin());
}

Origin UnwrittenValues::add(Cause cause) {
  if (causes_.size() < after_error) {
    causes_.push_back(std::move(cause));
  }
  return static_cast<Origin>(causes_.size() - 1);
}

Origin UnwrittenValues::settle(Origin origin, Site site) {
  if (origin != unset_register) {
    return origin;
  }
  origin = known(FindingKind::uninitialized_read, site, "");
  return origin != is_written
             ? origin
             : add({.site = site,
                    .what = "This line uses a variable that has not been given a value, at least "
                            "in some threads",
                    .advice = "Give it one where it is declared, as in `float sum = 0;`. If it is "
                              "the result of a function, check that every path there ends in a "
                              "`return`."});
}

std::string UnwrittenValues::message_for(const Cause& cause, Site site,
                                         const std::string& use) const {
  const std::string where = site == cause.site ? "" : " on " + machine_.line_text(site);
  const char* value =
      cause.is_one_of_many ? "This line reads more such values, and one" : "That value";
  return fmt::format("{}. {} {}{}. {}", cause.what, value, use, where, cause.advice);
}

void UnwrittenValues::report_use(Mark mark, Site site, const std::string& use) {
  if (mark.lanes != 0 && machine_.sampling()) {
    machine_.give_up_block();
  } else if (mark.lanes != 0 && mark.origin != after_error) {
    const Cause& cause = causes_[settle(mark.origin, site)];
    if (machine_.is_new(cause.kind, cause.site)) {
      machine_.report(cause.kind, cause.site, message_for(cause, site, use), site, cause.region);
    }
  }
}

void UnwrittenValues::doubt_use(Mark mark, Site site, const std::string& use) {
  if (mark.lanes == 0 || mark.origin == after_error || machine_.sampling()) {
    report_use(mark, site, use);
    return;
  }
  const Cause& cause = causes_[settle(mark.origin, site)];
  if (cause.kind != FindingKind::uninitialized_read) {  // No other leftovers would change it.
    report_use(mark, site, use);
  } else if (!machine_.suspects(cause.kind, cause.site)) {
    machine_.doubts.leftovers = true;
    machine_.suspect(cause.kind, cause.site, message_for(cause, site, use), site, cause.region);
  }
}

void UnwrittenValues::spread(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  RegisterMarks& marks = warp.marks;
  if (instruction.guard != Instruction::unguarded) {
    if (const Mark guard = marks.of(instruction.guard, warp.lanes); guard.lanes != 0) {
      doubt_use(guard, warp.site(instruction), "decides a branch");
    }
  }
  const std::vector<Slot>& writes = instruction.writes;
  if (instruction.spread == Spread::handler || writes.empty()) {
    return;
  }
  if (std::ranges::none_of(instruction.reads,
                           [&](const Slot& slot) { return marks.of(slot, lanes).lanes != 0; })) {
    for (const Slot& slot : writes) {
      marks.set(slot, lanes, {});
    }
  } else if (instruction.spread == Spread::rows) {
    for (std::size_t index = 0; index < writes.size(); ++index) {
      marks.copy(writes[index].row, instruction.reads[index].row, lanes);
    }
  } else if (instruction.spread == Spread::split) {
    const unsigned width = instruction.source_type.bits;
    for (unsigned index = 0; index < writes.size(); ++index) {
      const BitMark whole = marks.bits_of(instruction.reads[0].row + index * width / 32, lanes);
      BitMark part;
      for (const unsigned lane : Lanes{whole.lanes}) {
        part.add(lane, whole.unwritten_bits(lane) >> (index * width % 32) & lowest_lanes(width),
                 whole.origin);
      }
      marks.set_bits(writes[index].row, lanes, part);
    }
  } else {
    std::array<BitMark, 2> halves = marks_of_result(warp, instruction, lanes);
    for (const Slot& slot : writes) {
      for (RowIndex half = 0; half < (slot.wide ? 2U : 1U); ++half) {
        BitMark& mark = halves.at(half);
        mark.origin = settle(mark.origin, warp.site(instruction));
        note_computed_with(mark.origin);
        marks.set_bits(slot.row + half, lanes, mark);
      }
    }
  }
}

BitMark UnwrittenValues::loaded(Warp& warp, const Instruction& instruction, const Access& access,
                                std::uint32_t offset, std::uint32_t bytes) {
  const Region& region = *access.region;
  BitMark mark;
  for (const unsigned lane : Lanes{has_marks(access, offset, bytes) ? access.lanes : 0}) {
    for (std::uint32_t byte = 0; byte < bytes; ++byte) {
      const std::size_t position = access.positions[lane] + offset + byte;
      const Origin origin = region.marks[position];
      const bool in_part = origin != never_written && position < region.written_bits.size();
      const std::uint32_t bits = 0xffU & ~(in_part ? region.written_bits[position] : 0U);
      mark.add(lane, origin != is_written ? bits << (8 * byte) : 0, origin);
    }
  }
  // Thrust and CUB compute with the unused ends of their own tiles, and discard the results.
  if (mark.origin == never_written && machine_.conditions.whole_program && instruction.site == 0 &&
      region.space != ptx::Space::global) {
    mark.origin = after_error;
  }
  if (mark.origin == never_written) {
    const Site site = warp.site(instruction);
    const std::string& name = access.object->name;
    mark.origin = known(FindingKind::uninitialized_read, site, name);
    if (mark.origin != is_written) {
      causes_[mark.origin].is_one_of_many = true;
    } else {
      const unsigned lane = first_lane(mark.lanes);
      const bool in_part = mark.unwritten_bits(lane) != lowest_lanes(8 * bytes);
      mark.origin =
          add({.site = site,
               .region = name,
               .what = fmt::format(
                   fmt::runtime(in_part ? "Only a part of {} has been written when {} reads it"
                                        : "Nothing has written {} when {} reads it"),
                   element_name(warp, access, lane, offset, bytes),
                   warp.grid.thread_text(warp.thread(lane))),
               .advice = advice_for(region),
               .is_local = region.space == ptx::Space::local,
               .is_one_of_many = mark.lanes != lane_bit[lane]});
    }
  }
  return mark;
}

Origin UnwrittenValues::origin_in(Warp& warp, const Instruction& instruction, Region& region,
                                  std::uint32_t first, std::uint32_t bytes) {
  for (std::uint32_t at = first; at < first + bytes && !region.marks.empty(); ++at) {
    if (region.marks[at] == never_written) {
      return loaded(warp, instruction, {&region, &region.object, 1, 1, filled(at)}, 0, 1).origin;
    }
    if (region.marks[at] != is_written) {
      return region.marks[at];
    }
  }
  return is_written;
}

void UnwrittenValues::stored(Warp& warp, const Instruction& instruction, const Access& access,
                             std::uint32_t offset, std::uint32_t bytes, const BitMark* value) {
  Region& region = *access.region;
  if (!region.marks.empty() && access.is_contiguous && bytes == access.bytes) {
    std::memset(&region.marks[access.positions[0]], is_written, sizeof(Row));
  } else if (!region.marks.empty()) {
    Origin* const marks = region.marks.data() + offset;
    for (const unsigned lane : Lanes{access.lanes}) {
      if (bytes == sizeof(std::uint32_t)) {  // A length that is known here needs no call.
        std::memset(marks + access.positions[lane], is_written, sizeof(std::uint32_t));
      } else {
        std::memset(marks + access.positions[lane], is_written, bytes);
      }
    }
  }
  if (value == nullptr || (value->lanes & access.lanes) == 0) {
    return;
  }
  const Origin origin = settle(value->origin, warp.site(instruction));
  if (region.is_output() && origin != after_error) {
    causes_[origin].output_site = warp.site(instruction);
  }
  region.marks.resize(region.data.size());
  region.written_bits.resize(region.data.size());
  for (const unsigned lane : Lanes{value->lanes & access.lanes}) {
    for (std::uint32_t byte = 0; byte < bytes; ++byte) {
      const std::size_t position = access.positions[lane] + offset + byte;
      region.written_bits[position] = static_cast<std::uint8_t>(value->written[lane] >> (8 * byte));
      region.marks[position] = region.written_bits[position] == 0xff ? is_written : origin;
    }
  }
}

void UnwrittenValues::spoil(Range range, Origin origin, Site site) {
  range.region.marks.resize(range.region.data.size());
  std::fill_n(range.region.marks.data() + range.first, range.bytes, origin);
  if (range.region.is_output() && origin < after_error) {
    causes_[origin].output_site = site;
  }
}

void UnwrittenValues::copied(const Region& from, std::size_t from_offset, Region& to,
                             std::size_t to_offset, std::size_t bytes, Site site) {
  if (from.marks.empty() && (to.marks.empty() || bytes == to.data.size())) {
    to.marks = std::vector<Origin>();  // This gives their memory back.
    return;
  }
  const auto copy = [&](const std::vector<std::uint8_t>& source,
                        std::vector<std::uint8_t>& target) {
    if (!source.empty()) {
      target.resize(to.data.size());
      std::memmove(&target[to_offset], &source[from_offset], bytes);
    } else if (!target.empty()) {
      std::memset(&target[to_offset], 0, bytes);
    }
  };
  copy(from.marks, to.marks);
  copy(from.written_bits, to.written_bits);
  for (const Origin origin : std::span(to.marks).subspan(to_offset, to.is_output() ? bytes : 0)) {
    if (origin != is_written && origin < after_error) {
      causes_[origin].output_site = site;
    }
  }
}

void UnwrittenValues::check_seen_by_host(Range range, Site site) {
  if (range.region.marks.empty() || causes_.size() == 1) {
    return;
  }
  Origin previous = is_written;
  for (const Origin origin : std::span(range.region.marks).subspan(range.first, range.bytes)) {
    if (origin != is_written && origin < after_error && std::exchange(previous, origin) != origin) {
      const Cause& cause = causes_[origin];
      machine_.forget_suspect(cause.kind, cause.site);
      if (cause.is_computed_with) {
        report_use({all_lanes, origin}, site, "reaches the host");
      } else if (!cause.is_local) {
        doubt_use({all_lanes, origin}, site, "reaches the host");
      }
    }
  }
}

void UnwrittenValues::check_output(const Region& output) {
  Origin previous = is_written;
  for (std::uint32_t position = 0; position < output.marks.size(); ++position) {
    const Origin origin = output.marks[position];
    if (origin != is_written && origin < after_error && std::exchange(previous, origin) != origin) {
      const Cause& cause = causes_[origin];
      machine_.forget_suspect(cause.kind, cause.site);  // This says more than a branch does.
      doubt_use({all_lanes, origin}, cause.output_site,
                "ends up in " + output.element(position, 1));
      machine_.doubts.leftovers_in_output = true;
    }
  }
}

}  // namespace labrun::sim
