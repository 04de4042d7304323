// Everything that lasts for one case: memory, the observers, the findings and the budget.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "sim/machine/host_environment.h"
#include "sim/machine/kernel_heap.h"
#include "sim/machine/memory.h"
#include "sim/machine/observer.h"
#include "sim/machine/unwritten.h"

namespace labrun::sim {

class Machine {
 public:
  // With an environment, the machine runs host code.
  Machine(std::shared_ptr<const Program> loaded, Mode mode, Conditions chosen,
          HostEnvironment* host = nullptr);

  bool checking() const { return mode_ == Mode::check; }
  bool sampling() const { return conditions.sampled_blocks.has_value(); }
  bool reads_old_values() const { return conditions.schedule == Schedule::last_warp_first; }

  // The observer must outlive the machine's last step. It hears of events before earlier ones do.
  void attach(Observer& observer, Observer::Detail detail);

  template <auto event, class... Arguments>
  void notify(Arguments&&... arguments) {
    for (Observer* observer : observers_) {
      (observer->*event)(arguments...);
    }
  }

  // The same, for those that have asked for Detail::instructions.
  template <auto event, class... Arguments>
  void notify_in_detail(Arguments&&... arguments) {
    for (Observer* observer : instruction_observers) {
      (observer->*event)(arguments...);
    }
  }

  // A sampled block stops where it would need a value that is unknown, and the next one goes on.
  void give_up_block() { gave_up_ = stopped = true; }
  void resume();

  // Stops for a mistake at which a GPU stops too, with an error code of its own for this kind.
  void stop_for(FindingKind kind) {
    fault = stopped ? fault : kind;
    stopped = true;
  }

  // Whether a finding like this one would be new. Asking first saves writing its message again.
  bool is_new(FindingKind kind, Site site, Site other = 0) const;

  // An error stops the machine, unless it is checking: then it goes on for a while, so that it can
  // find a cause behind what it saw first. `region` is the memory concerned, if any.
  void report(FindingKind kind, Site site, std::string message, Site other = 0,
              const std::string& region = {}, std::vector<FindingThread> threads = {});
  bool has_error() const { return has_error_; }
  std::vector<Finding> take_findings();

  // A suspect is no error in itself, and explains a wrong result if there is one.
  void suspect(FindingKind kind, Site site, std::string message, Site other,
               const std::string& region = {});
  bool suspects(FindingKind kind, Site site) const { return suspects_.contains({kind, site}); }
  void forget_suspect(FindingKind kind, Site site) { suspects_.erase({kind, site}); }
  std::vector<Finding> take_suspects();

  // The site of a line that need not have any code, such as that of a Plan's step.
  Site site_for(const SourceLine& line);
  // Whether a whole program's kernel is in code that no line of the user's has called. Such code
  // has the site of its launch.
  bool is_in_library(Site site) const {
    return conditions.whole_program && site >= program->sites.size();
  }
  SourceLine line_of(Site site) const { return sites_[site]; }
  // "line 14", or "line 3 of tile.cuh".
  std::string line_text(Site site) const;

  bool can_print() const { return conditions.whole_program || printed.size() < max_printed_bytes; }
  void print(std::string_view text);

  const std::shared_ptr<const Program> program;
  HostEnvironment* const environment;
  const Conditions conditions;
  Memory memory;
  KernelHeap heap;
  UnwrittenValues unwritten;
  Doubts doubts;
  std::string printed;
  std::vector<Observer*> instruction_observers;
  std::vector<Observer*> result_observers;

  bool stopped = false;
  std::optional<FindingKind> fault;  // Also when its finding is a repeat, and so is not reported.
  std::int64_t budget = 0;           // Warp instructions left.
  std::uint64_t executed = 0;
  std::uint64_t prints = 0;
  std::uint64_t warps_started = 0;
  std::uint32_t async_operations = 0;
  // Grows whenever a thread does something that another might be waiting for.
  std::uint64_t progress = 0;

 private:
  struct Entry {
    Finding finding;
    std::string region;
  };

  bool is_explained(const Entry& entry) const;

  Mode mode_;
  std::vector<Observer*> observers_;
  bool gave_up_ = false;
  bool has_error_ = false;
  std::vector<SourceLine> sites_;
  std::vector<Entry> entries_;
  std::map<std::pair<FindingKind, Site>, Entry> suspects_;
  std::set<std::string> raced_regions_;
  std::set<std::tuple<FindingKind, Site, Site>> reported_;
};

}  // namespace labrun::sim
