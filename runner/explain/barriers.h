// Finds a barrier that stands between the two sides of a race, and that only one of them reaches.
#pragma once

#include <map>

#include "model/finding.h"
#include "sim/machine/observer.h"

namespace labrun::explain {

class BarrierWatch : public sim::Observer {
 public:
  explicit BarrierWatch(Finding race) : race_(std::move(race)) {}

  void on_launch(sim::Grid& grid) override;
  void on_arrival(sim::Warp& warp, const sim::Arrival& arrival) override;

  // To take the place of the advice to add a barrier; empty unless the run has shown such a one.
  std::string advice() const;

 private:
  const Finding race_;
  // For each barrier of a launch, how often each of the two threads came to it.
  std::map<std::pair<std::size_t, SourceLine>, std::array<int, 2>> arrivals_;
  std::size_t launches_ = 0;
};

}  // namespace labrun::explain
