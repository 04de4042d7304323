#include "judge/lane_pattern.h"

#include <fmt/core.h>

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
  const bool strided = stride > access.bytes_per_lane;
  const std::string pattern =
      strided
          ? fmt::format("Neighbouring threads {} {} bytes apart in {} here", verb, stride, buffer)
          : fmt::format("The threads of a warp {} separate pieces of {} here", verb, buffer);
  return fmt::format(
      "{}. Memory moves in sectors of {} bytes, so one warp's {} touches {} where {} would be "
      "enough.{}",
      pattern, sector_bytes, verb, counted(access.cost, "sector"), access.ideal_cost,
      strided ? " Let neighbouring threads use neighbouring elements." : "");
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
          ? fmt::format("All 32 threads of a warp {} different words of bank {}", verb, busiest)
          : fmt::format("The threads of a warp {} {} of bank {}", verb,
                        counted(most, "different word"), busiest);
  // A wide access takes several wavefronts even with no conflict.
  const std::string ways = access.ideal_cost == 1 ? fmt::format("{}-way ", access.cost) : "";
  const bool starts_with_vowel = ways == "8-way " || ways == "11-way " || ways == "18-way ";
  return fmt::format(
      "{} here. That is {} {}bank conflict: the {} takes {} passes (wavefronts), not {}. Change "
      "the layout or the index, so that these words are in different banks.",
      pattern, starts_with_vowel ? "an" : "a", ways, verb, access.cost, access.ideal_cost);
}

}  // namespace

std::string describe_lanes(const WarpAccess& access) {
  const std::string_view verb = is_load(access.kind) ? "read" : "write";
  return is_global(access.kind) ? describe_sectors(access, verb) : describe_banks(access, verb);
}

}  // namespace labrun
