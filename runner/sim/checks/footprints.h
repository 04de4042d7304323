// Keeps what each kernel touches of the memory that host code can touch too.
#pragma once

#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "model/footprint.h"
#include "sim/machine/region.h"

namespace labrun::sim {

class Footprints {
 public:
  // Says where a region lies. Accesses to any other are not kept.
  void watch(const Region& region, Address address) { addresses_[&region] = address; }

  void note(const Access& access, bool writes) {
    if (access.region->memory != MemoryKind::device) {
      keep(access, writes);
    }
  }

  void end_step(std::uint32_t step);
  // For a step that does just what the one before it did.
  void repeat(std::uint32_t step);
  const std::vector<Footprint>& of_last_step() const { return last_; }
  std::vector<Footprint> take() { return std::exchange(finished_, {}); }

  // The step that is running has its own way to tell the host when data is ready, so the host need
  // not wait for it.
  bool talks_to_host = false;

 private:
  struct Touched {
    std::vector<AddressRange> ranges;
    std::size_t joined = 0;  // How many there were when they were last joined.
  };

  void keep(const Access& access, bool writes);

  std::map<const Region*, Address> addresses_;
  std::map<std::pair<Address, bool>, Touched> open_;
  std::vector<Footprint> last_;
  std::vector<Footprint> finished_;
};

}  // namespace labrun::sim
