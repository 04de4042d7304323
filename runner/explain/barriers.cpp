#include "explain/barriers.h"

#include <fmt/core.h>

#include <algorithm>

#include "explain/array.h"
#include "sim/machine/block.h"

namespace labrun::explain {

void BarrierWatch::on_launch(sim::Grid& /*grid*/) {
  ++launches_;
}

void BarrierWatch::on_arrival(sim::Warp& warp, const sim::Arrival& arrival) {
  const SourceLine line = warp.machine.line_of(warp.current_site());
  const auto [first, last] = std::minmax(race_.where, race_.other);
  const bool is_between = first.file == line.file && first < line && line < last;
  if (!is_between || warp.grid.indices_of(warp.thread(0)).block != race_.threads.at(0).block) {
    return;
  }
  for (const unsigned lane : sim::Lanes{arrival.lanes}) {
    for (std::size_t side = 0; side < 2; ++side) {
      arrivals_[{launches_, line}].at(side) +=
          warp.grid.indices_of(warp.thread(lane)) == race_.threads.at(side) ? 1 : 0;
    }
  }
}

std::string BarrierWatch::advice() const {
  for (const auto& [barrier, counts] : arrivals_) {
    if (counts[0] != counts[1] || counts[0] == 0) {
      const std::size_t side = counts[0] < counts[1] ? 0 : 1;
      return fmt::format(
          "The barrier on {} does not keep them apart, because {} {}. Move it out of the if or the "
          "loop, and let no thread return before it.",
          line_in_words(barrier.second), race_.threads.at(side).in_words(),
          counts.at(side) == 0 ? "never reaches it" : "reaches it less often than the other");
    }
  }
  return "";
}

}  // namespace labrun::explain
