#include "sim/repeated_launches.h"

#include <bit>
#include <string_view>
#include <tuple>
#include <utility>

namespace labrun::sim {
namespace {

// Digesting so many bytes takes about as long as one warp instruction.
constexpr std::uint64_t bytes_per_instruction = 100;

bool is_same_launch(const Step& one, const Step& other) {
  const auto facts = [](const Launch& launch) {
    return std::tie(launch.kernel, launch.grid, launch.block, launch.dynamic_shared_bytes,
                    launch.arguments, launch.cooperative, launch.cluster);
  };
  const auto* const first = std::get_if<Launch>(&one.action);
  const auto* const second = std::get_if<Launch>(&other.action);
  return first != nullptr && second != nullptr && one.stream == other.stream &&
         facts(*first) == facts(*second);
}

}  // namespace

std::size_t RepeatedLaunches::digest_of_memory() const {
  std::size_t digest = 0;
  const auto add = [&](const auto& bytes) {
    const std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    digest = std::rotl(digest, 5) * 0x9e37'79b9'7f4a'7c15 + std::hash<std::string_view>()(text);
  };
  machine_.memory.for_each_region([&](const Region& region) {
    add(region.data);
    add(region.marks);
  });
  return digest;
}

bool RepeatedLaunches::can_skip(const Step& step, const Step* previous) {
  if (previous == nullptr || !is_same_launch(step, *previous)) {
    repeats_ = 0;
    resting_digest_.reset();
  } else if (resting_digest_ && resting_digest_ == digest_of_memory()) {
    return true;
  } else {
    // A loop that really computes is looked at less and less often.
    const std::uint64_t cost = machine_.executed - executed_before_;
    resting_digest_.reset();
    if (std::has_single_bit(++repeats_) &&
        cost * bytes_per_instruction > machine_.memory.claimed_bytes()) {
      digest_before_ = digest_of_memory();
    }
  }
  executed_before_ = machine_.executed;
  prints_before_ = machine_.prints;
  return false;
}

void RepeatedLaunches::note_run() {
  const std::optional<std::size_t> before = std::exchange(digest_before_, std::nullopt);
  if (before && prints_before_ == machine_.prints && before == digest_of_memory()) {
    resting_digest_ = before;
  }
}

}  // namespace labrun::sim
