#include "sim/checks/stale_values.h"

#include <algorithm>
#include <cstring>
#include <utility>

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

Value StaleValues::value_at(const Access& access, unsigned lane) {
  Value value{};
  std::memcpy(value.data(), &access.region->data[access.positions[lane]],
              std::min<std::size_t>(access.bytes, value.size()));
  return value;
}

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
  location = {access.bytes, {stamp, before, value_at(access, lane), addition}, other_block};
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
  if (is_foreign || location.bytes != access.bytes || latest.after != value_at(access, lane) ||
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

}  // namespace labrun::sim
