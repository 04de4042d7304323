#include "sim/ops/request.h"

#include <algorithm>
#include <cstring>

#include "sim/ops/memory.h"

namespace labrun::sim {
namespace {

void add_mark(BitMark& to, const BitMark& mark) {
  for (const unsigned lane : Lanes{mark.lanes}) {
    to.add(lane, mark.unwritten_bits(lane), mark.origin);
  }
}

}  // namespace

void load_request(Warp& warp, const Instruction& instruction, Request& request) {
  Machine& machine = warp.machine;
  const std::uint32_t word_bytes = std::min(request.bytes, 4U);
  AccessGroups groups(warp, instruction, request.lanes, request.bytes, Intent::load,
                      request.addresses.data());
  while (groups.next()) {
    const Access& access = groups.access;
    for (std::uint32_t word = 0; word < rows_for(request.bytes); ++word) {
      const std::byte* const data = access.region->data.data() + std::size_t{4} * word;
      for (const unsigned lane : Lanes{access.lanes}) {
        request.words[word][lane] = 0;
        std::memcpy(&request.words[word][lane], data + access.positions[lane], word_bytes);
      }
      if (has_marks(access, 4 * word, word_bytes)) {
        add_mark(request.marks[word],
                 machine.unwritten.loaded(warp, instruction, access, 4 * word, word_bytes));
      }
    }
    note_access(warp, instruction, access, Touch::read);
  }
  if (groups.refused != 0) {
    for (BitMark& mark : request.marks) {
      add_mark(mark, {{groups.refused, after_error}});
    }
  }
}

void store_request(Warp& warp, const Instruction& instruction, const Request& request,
                   Intent intent) {
  Machine& machine = warp.machine;
  const std::uint32_t word_bytes = std::min(request.bytes, 4U);
  AccessGroups groups(warp, instruction, request.lanes, request.bytes, intent,
                      request.addresses.data());
  while (groups.next()) {
    const Access& access = groups.access;
    LaneMask changed = 0;
    for (std::uint32_t word = 0; word < rows_for(request.bytes); ++word) {
      for (const unsigned lane : Lanes{access.lanes}) {
        std::byte* const place = &access.region->data[access.positions[lane] + 4 * word];
        if (std::memcmp(place, &request.words[word][lane], word_bytes) != 0) {
          changed |= lane_bit[lane];
          std::memcpy(place, &request.words[word][lane], word_bytes);
        }
      }
      if (machine.checking()) {
        machine.unwritten.stored(warp, instruction, access, 4 * word, word_bytes,
                                 &request.marks[word]);
      }
    }
    note_change(warp, instruction, access, changed);
    note_access(warp, instruction, access, Touch::write, access.lanes & ~changed);
  }
}

}  // namespace labrun::sim
