// An mbarrier: a phase ends when all its arrivals have been made and all its bytes have landed.
#pragma once

#include <deque>
#include <optional>
#include <string>

#include "sim/machine/observer.h"

namespace labrun::sim {

// The end of asynchronous work, which the barrier has yet to hear of. It hears as late as it can:
// when a thread has asked a second time. So a wait that passes too soon shows.
struct Landing {
  std::uint32_t operation = 0;
  std::uint32_t bytes = 0;
  std::uint32_t arrivals = 0;
  Site site = 0;
};

// What one phase has been told, for messages.
struct PhaseRecord {
  std::int64_t expected_bytes = 0;
  std::int64_t landed_bytes = 0;
  Site expectation = 0;
  Site copy = 0;
  Site arrival = 0;
};

// A line that is to blame for what went wrong later, and why.
struct Blame {
  Site site = 0;
  std::string reason;
};

struct Mbarrier {
  // What a warp's latest wait that passed has seen.
  struct Seen {
    std::uint32_t phases = 0;
    LaneMask lanes = 0;
    Site site = 0;
  };

  std::int64_t bytes_due() const { return current.expected_bytes - current.landed_bytes; }
  // "full[2]", or "the barrier at byte 1024 of memory".
  std::string name() const;

  void end_phase_if_ready();
  void start(const Landing& landing);
  // Lets work land, in the order in which it began, until the phase ends.
  void land();
  void note_passed(const Warp& warp, LaneMask lanes, Site site);

  Block* block = nullptr;  // Null for the barrier of a cluster, which has phases and no more.
  const Region* region = nullptr;
  std::uint32_t offset = 0;
  std::uint32_t address = 0;
  Site set_up = 0;

  std::uint32_t phase = 0;  // So many have ended.
  std::int64_t count = 0;
  std::int64_t pending = 0;
  PhaseRecord current;
  PhaseRecord previous;
  std::deque<Landing> in_flight;

  std::array<Seen, warp_size> seen{};  // By warp.
  std::uint32_t phases_seen = 0;       // By any.
  bool gets_bytes = false;
  Seen early_wait;         // It passed before any phase had ended.
  Seen repeated_wait;      // It passed again for a phase that its lanes had seen.
  Site early_arrival = 0;  // It came before anybody had seen the phase before it end.
  Notes notes;
};

// A wait with the wrong parity, or a count that is too low. Neither is an error in itself.
std::optional<Blame> misused_mbarrier(const Block& block);

// Reports an error of asynchronous work, at the misuse of a barrier if there has been one.
void report_asynchronous(Block& block, FindingKind kind, Site site, const std::string& message,
                         Site other, const std::string& region = {});

}  // namespace labrun::sim
