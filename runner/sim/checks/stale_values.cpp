#include "sim/checks/stale_values.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "sim/checks/ordering.h"
#include "sim/machine/block.h"

namespace labrun::sim {
namespace {

// Once so many threads have seen a new value, all others get it too.
constexpr std::size_t most_witnesses = 64;

using Value = StaleValues::Value;

template <class Number>
Value without(Value sum, const Value& before, const Value& after) {
  const auto number = [](const Value& value) {
    Number result;
    std::memcpy(&result, value.data(), sizeof result);
    return result;
  };
  const Number rest = number(sum) - (number(after) - number(before));
  std::memcpy(sum.data(), &rest, sizeof rest);
  return sum;
}

// The programming guide's own last-block example reads volatile data after a ticket and no fence of
// its own, so an announcement is enough here.
bool is_visible(const Stamp& stamp, const Warp& warp, unsigned lane) {
  return happens_before(stamp, warp, lane) || was_announced(stamp, warp, lane);
}

}  // namespace

void StaleValues::note_write(const Access& access, unsigned lane, const Stamp& stamp,
                             const Value& before, std::optional<ptx::Type> addition) {
  Location& location = locations_[{access.region, access.positions[lane]}];
  const Write& previous = location.latest;
  const bool was_read = !location.had_old_value.empty() || !location.saw_new_value.empty();
  std::optional<Write> other_block;
  if (addition && previous.addition && previous.after == before && !was_read) {
    other_block = (previous.stamp.thread ^ stamp.thread) >> thread_bits != 0 ? previous
                                                                             : location.other_block;
  }
  location = {access.bytes, {stamp, before, access.bytes_of(lane), addition}, other_block};
}

std::optional<Value> StaleValues::read(const Warp& warp, const Access& access, unsigned lane,
                                       Time now) {
  const auto found = locations_.find({access.region, access.positions[lane]});
  if (found == locations_.end()) {
    return std::nullopt;
  }
  Location& location = found->second;
  const Write& latest = location.latest;
  // The blocks that follow each other in one piece of shared memory have nothing in common.
  const bool is_foreign = access.region->space == ptx::Space::shared &&
                          latest.stamp.thread >> thread_bits != warp.block.index;
  if (is_foreign || location.bytes != access.bytes || latest.after != access.bytes_of(lane) ||
      location.saw_new_value.size() == most_witnesses) {
    return std::nullopt;
  }
  const auto visible = [&](const Stamp& stamp) { return is_visible(stamp, warp, lane); };
  const std::optional<Write> late = std::exchange(location.other_block, std::nullopt);
  if (!std::ranges::any_of(location.saw_new_value, visible) &&
      location.had_old_value.insert(warp.thread(lane)).second) {
    if (!visible(latest.stamp)) {
      return latest.before;
    }
    if (late && !visible(late->stamp)) {
      const auto take_out = late->addition == ptx::f32   ? without<float>
                            : late->addition == ptx::f64 ? without<double>
                            : access.bytes == 8          ? without<std::uint64_t>
                                                         : without<std::uint32_t>;
      return take_out(latest.after, late->before, late->after);
    }
  }
  location.saw_new_value.push_back({now, warp.thread(lane)});
  return std::nullopt;
}

void StaleValues::load(Warp& warp, const Instruction& instruction, const Access& access, Time now) {
  const ptx::Type type = instruction.type;
  for (const unsigned lane : Lanes{access.lanes}) {
    const auto old = read(warp, access, lane, now);
    for (std::size_t index = 0; old && index < instruction.writes.size(); ++index) {
      std::uint64_t bits = 0;
      std::memcpy(&bits, &old->at(index * type.bytes()), type.bytes());
      write_lane(warp, instruction.writes[index], lane,
                 type.is_signed() ? extended(bits, type) : bits);
    }
  }
}

}  // namespace labrun::sim
