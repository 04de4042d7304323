#include "sim/machine/mbarrier.h"

#include <fmt/core.h>

#include <utility>

#include "sim/machine/cluster.h"
#include "support/wording.h"

namespace labrun::sim {
namespace {

constexpr std::uint32_t mbarrier_bytes = 8;
constexpr const char* parity_rule =
    "A wait with parity p passes once the latest phase to end has that parity, and a new barrier "
    "passes parity 1. So wait for its first phase with 0, and flip the parity each time that this "
    "barrier is used again.";

std::optional<Blame> misuse_of(const Mbarrier& barrier) {
  const Machine& machine = barrier.block->grid.machine;
  const Mbarrier::Seen& repeated = barrier.repeated_wait;
  const bool has_moved_on = barrier.phase > repeated.phases || barrier.pending != barrier.count;
  if (barrier.early_wait.lanes != 0 && barrier.gets_bytes) {
    return Blame{barrier.early_wait.site,
                 fmt::format("This wait passes before the first phase of {} has ended, so it does "
                             "not wait for the copies. {}",
                             barrier.name(), parity_rule)};
  }
  if (repeated.lanes != 0 && (repeated.phases == 0 || has_moved_on)) {
    return Blame{repeated.site, fmt::format("This wait passes twice for the same phase of {}, so "
                                            "the second time it waits for nothing. {}",
                                            barrier.name(), parity_rule)};
  }
  if (barrier.early_arrival != 0) {
    return Blame{
        barrier.set_up,
        fmt::format("This gives {} a count of {}, so {} ends a second phase before any thread has "
                    "seen the first one end. The count must be the number of all arrivals in one "
                    "phase: one for each thread that calls arrive.",
                    barrier.name(), counted(static_cast<std::uint64_t>(barrier.count), "arrival"),
                    machine.line_text(barrier.early_arrival))};
  }
  return std::nullopt;
}

}  // namespace

std::string Mbarrier::name() const {
  const Object& object = region->object;
  if (object.bytes == mbarrier_bytes) {
    return object.name;
  }
  return object.element_bytes == mbarrier_bytes
             ? object.element(offset, mbarrier_bytes)
             : fmt::format("the barrier at byte {} of {}", offset, object.name);
}

void Mbarrier::end_phase_if_ready() {
  Machine& machine = block->grid.machine;
  ++machine.progress;
  if (pending == 0 && bytes_due() == 0) {
    ++phase;
    pending = count;
    previous = std::exchange(current, {});
    machine.notify<&Observer::on_phase_end>(*this);
    block->wake(Wait::mbarrier, address);
  }
}

void Mbarrier::start(const Landing& landing) {
  ++block->grid.machine.progress;
  gets_bytes = gets_bytes || landing.bytes != 0;
  in_flight.push_back(landing);
  block->wake(Wait::mbarrier, address);
}

void Mbarrier::land() {
  for (const std::uint32_t first = phase; phase == first && !in_flight.empty();) {
    const Landing landing = in_flight.front();
    in_flight.pop_front();
    current.landed_bytes += landing.bytes;
    (landing.bytes != 0 ? current.copy : current.arrival) = landing.site;
    pending -= landing.arrivals;
    block->grid.machine.notify<&Observer::on_landing>(*this, landing.operation);
    end_phase_if_ready();
  }
}

void Mbarrier::note_passed(const Warp& warp, LaneMask lanes, Site site) {
  Seen& own = seen[warp.index];
  const Seen now{phase, lanes, site};
  if (own.phases == phase && (own.lanes & lanes) != 0 && own.site == site &&
      repeated_wait.lanes == 0) {
    repeated_wait = now;
  }
  early_wait = phase == 0 ? now : early_wait;
  own = {phase, lanes | (own.phases == phase ? own.lanes : 0), site};
  phases_seen = phase;
}

std::optional<Blame> misused_mbarrier(const Block& block) {
  std::optional<Blame> found;
  for (const Block& member : block.cluster.blocks) {
    for (const auto& [address, barrier] : member.mbarriers) {
      // A wrong parity makes arrivals come early too, so it is the better cause.
      std::optional<Blame> blame = misuse_of(barrier);
      if (blame && blame->site != barrier.set_up) {
        return blame;
      }
      if (!found) {
        found = std::move(blame);
      }
    }
  }
  return found;
}

void report_asynchronous(Block& block, FindingKind kind, Site site, const std::string& message,
                         Site other, const std::string& region) {
  Machine& machine = block.grid.machine;
  if (const std::optional<Blame> blame = misused_mbarrier(block); !blame) {
    machine.report(kind, site, message, other, region);
  } else if (!machine.has_error()) {
    machine.report(
        kind, blame->site,
        fmt::format("{} Here is what follows, on {}. {}", blame->reason, machine.line_text(site),
                    message.substr(0, message.find(". ")) + "."),
        site, region);
  }
}

}  // namespace labrun::sim
