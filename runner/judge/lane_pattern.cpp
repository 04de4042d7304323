#include "judge/lane_pattern.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <map>

#include "model/warp_access.h"
#include "support/wording.h"

namespace labrun {
namespace {

// The distance in bytes between most pairs of neighbouring lanes, or 0 if none is that common.
std::int64_t usual_stride(const WarpAccess& access) {
  const std::vector<std::uint32_t> lanes = lanes_of(access);
  std::map<std::int64_t, std::size_t> pairs;
  for (std::size_t index = 1; index < lanes.size(); ++index) {
    const std::int64_t stride = std::abs(std::int64_t{access.offsets[lanes[index]]} -
                                         std::int64_t{access.offsets[lanes[index - 1]]});
    if (2 * ++pairs[stride] >= lanes.size()) {
      return stride;
    }
  }
  return 0;
}

std::string describe_sectors(const WarpAccess& access, std::string_view verb) {
  const std::int64_t stride = usual_stride(access);
  const std::string buffer = access.buffer.empty() ? "global memory" : "`" + access.buffer + "`";
  const std::string pattern =
      stride > access.bytes_per_lane
          ? fmt::format("Neighbouring lanes {} {} bytes apart in {} here", verb, stride, buffer)
          : fmt::format("The lanes of a warp {} separate pieces of {} here", verb, buffer);
  return fmt::format("{}, so one warp's {} touches {} of {} bytes where {} would do.", pattern,
                     verb, counted(access.cost, "sector"), sector_bytes, access.ideal_cost);
}

std::string describe_banks(const WarpAccess& access, std::string_view verb) {
  std::uint32_t busiest = 0;
  std::size_t most = 0;
  for (const auto& [bank, words] : words_by_bank(access)) {
    if (words.size() > most) {
      most = words.size();
      busiest = bank;
    }
  }
  const std::string pattern =
      most == access.offsets.size()
          ? fmt::format("All 32 lanes of a warp {} different words of bank {}", verb, busiest)
          : fmt::format("The lanes of a warp {} {} of bank {}", verb,
                        counted(most, "different word"), busiest);
  return fmt::format("{} here, so one {} takes {} turns where {} would do.", pattern, verb,
                     access.cost, access.ideal_cost);
}

}  // namespace

std::string describe_lanes(const WarpAccess& access) {
  const std::string_view verb = is_load(access.kind) ? "read" : "write";
  return is_global(access.kind) ? describe_sectors(access, verb) : describe_banks(access, verb);
}

}  // namespace labrun
