#include "sim/machine/machine.h"

#include <algorithm>
#include <limits>
#include <utility>

namespace labrun::sim {
namespace {

constexpr std::size_t max_findings = 12;
constexpr std::size_t max_suspects = 3;
constexpr std::int64_t budget_after_error = 4'000'000;

// Two lines race with each other in either order. Other kinds are told apart by their first line.
std::tuple<FindingKind, Site, Site> key_of(FindingKind kind, Site site, Site other) {
  if (kind == FindingKind::race || kind == FindingKind::barrier_divergence) {
    return {kind, std::min(site, other), std::max(site, other)};
  }
  return {kind, site, 0};
}

}  // namespace

Machine::Machine(std::shared_ptr<const Program> loaded, Mode mode, Conditions chosen,
                 HostEnvironment* host)
    : program(std::move(loaded)),
      environment(host),
      conditions(std::move(chosen)),
      memory(*program, conditions, host != nullptr, mode == Mode::check),
      unwritten(*this),
      mode_(mode),
      sites_(program->sites) {}

void Machine::attach(Observer& observer, Observer::Detail detail) {
  observers_.insert(observers_.begin(), &observer);
  if (detail >= Observer::Detail::instructions) {
    instruction_observers.push_back(&observer);
  }
  if (detail == Observer::Detail::results) {
    result_observers.push_back(&observer);
  }
}

void Machine::resume() {
  gave_up_ = false;
  stopped = has_error_;
}

bool Machine::is_new(FindingKind kind, Site site, Site other) const {
  return !gave_up_ && !(has_error_ && reported_.size() >= max_findings) &&
         !reported_.contains(key_of(kind, site, other));
}

void Machine::report(FindingKind kind, Site site, std::string message, Site other,
                     const std::string& region, std::vector<FindingThread> threads) {
  if (!is_new(kind, site, other)) {
    return;
  }
  reported_.insert(key_of(kind, site, other));
  entries_.push_back({{kind,
                       std::move(message),
                       sites_[site],
                       sites_[other == site ? 0 : other],
                       {},
                       std::move(threads)},
                      region});
  if (kind == FindingKind::race) {
    raced_regions_.insert(region);
  }
  if (is_error(kind)) {
    has_error_ = true;
    budget = conditions.whole_program ? budget : std::min(budget, budget_after_error);
    stopped = stopped || !checking() || sampling();
  }
}

bool Machine::is_explained(const Entry& entry) const {
  const bool follows_from_races = entry.finding.kind == FindingKind::uninitialized_read ||
                                  entry.finding.kind == FindingKind::same_value_write;
  return follows_from_races && raced_regions_.contains(entry.region);
}

void Machine::suspect(FindingKind kind, Site site, std::string message, Site other,
                      const std::string& region) {
  suspects_.try_emplace(
      {kind, site},
      Entry{{kind, std::move(message), sites_[site], sites_[other == site ? 0 : other]}, region});
}

std::vector<Finding> Machine::take_suspects() {
  std::vector<Finding> findings;
  for (const auto& [key, entry] : std::exchange(suspects_, {})) {
    if (!is_explained(entry) && is_new(key.first, key.second) && findings.size() < max_suspects) {
      findings.push_back(entry.finding);
    }
  }
  return findings;
}

std::vector<Finding> Machine::take_findings() {
  std::vector<Finding> findings;
  // A store to an unknown address is left out, so the unwritten values after it follow from it.
  bool stores_are_lost = false;
  for (const Entry& entry : entries_) {
    const bool is_unwritten = entry.finding.kind == FindingKind::uninitialized_read;
    if (is_explained(entry)) {
      stores_are_lost = stores_are_lost || is_unwritten;
    } else if (!is_unwritten || !stores_are_lost) {
      findings.push_back(entry.finding);
    }
  }
  entries_.clear();
  return findings;
}

Site Machine::site_for(const SourceLine& line) {
  const auto first = sites_.begin() + (conditions.whole_program ? std::ssize(program->sites) : 0);
  const auto site = static_cast<std::size_t>(std::find(first, sites_.end(), line) - sites_.begin());
  if (site > std::numeric_limits<Site>::max()) {
    return 0;
  }
  if (site == sites_.size()) {
    sites_.push_back(line);
  }
  return static_cast<Site>(site);
}

std::string Machine::line_text(Site site) const {
  return sim::line_text(sites_[site]);
}

void Machine::print(std::string_view text) {
  ++prints;
  printed += conditions.whole_program ? text : text.substr(0, max_printed_bytes - printed.size());
}

}  // namespace labrun::sim
