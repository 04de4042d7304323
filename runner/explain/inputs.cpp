#include "explain/inputs.h"

#include <unordered_map>
#include <unordered_set>

#include "explain/sources.h"

namespace labrun::explain {
namespace {

constexpr std::size_t most_sources = 1'000'000;

class InputSearch {
 public:
  InputSearch(const Trace& trace, const Span& element)
      : trace_(trace), pending_{{.span = element}} {
    reach_.is_whole = !trace.has_gaps;
  }

  Reach run() && {
    follow_pending();
    reach_.used = reach_.looked_at;
    in_choices_ = true;
    // A test can lead to more threads, whose own tests then count too.
    for (pending_ = std::move(choices_); reach_.is_whole; follow_pending()) {
      add_branches();
      if (pending_.empty()) {
        break;
      }
    }
    return std::move(reach_);
  }

 private:
  struct Visit {
    EventId latest = 0;
    std::size_t branches_seen = 0;
  };

  void follow_pending() {
    while (!pending_.empty() && reach_.is_whole) {
      const Source source = pending_.back();
      pending_.pop_back();
      if (source.role == Role::unknown || ++followed_ > most_sources) {
        reach_.is_whole = false;
      } else if (source.role == Role::choice && !in_choices_) {
        choices_.push_back(source);
      } else if (source.span.bytes != 0) {
        follow(source.span);
      } else {
        follow(source.value, source.bytes);
      }
    }
  }

  void follow(const Span& span) {
    const Memory& memory = trace_.memories[span.memory];
    if (span.writer == 0 && memory.buffer && !trace_.buffers[*memory.buffer].values.empty()) {
      const std::size_t size = size_of(trace_.buffers[*memory.buffer].type);
      for (std::size_t offset = span.position / size; offset * size < span.position + span.bytes;
           ++offset) {
        reach_.looked_at.emplace(*memory.buffer, offset);
      }
    } else if (span.writer == 0) {
      // Something that the trace does not know may have filled shared memory.
      reach_.is_whole = reach_.is_whole && (memory.is_fixed || memory.is_local);
    } else if (spans_
                   .insert(std::uint64_t{span.writer} << 32 ^ std::uint64_t{span.position} << 5 ^
                           span.bytes)
                   .second) {
      if (const std::optional<Action> store = trace_.store_behind(span)) {
        note_thread(*store);
      }
      add_sources(trace_, {.span = span}, pending_);
    }
  }

  void follow(Value value, unsigned bytes) {
    const EventId id = trace_.results[value.result].event;
    const Event& event = trace_.events[id];
    if (!event.from_inputs) {
      return;
    }
    std::uint8_t& seen = values_[value.result][value.lane];
    if (const unsigned fresh = bytes & ~unsigned{seen}; fresh != 0) {
      seen = static_cast<std::uint8_t>(seen | fresh);
      note_thread({id, value.lane});
      const Kind kind = event.operation->kind;
      const std::string& name = event.operation->name;
      const bool only_moves =
          name == "cvt" || name == "mov" || name == "ld" || name == "st" || name == "prmt";
      if (!in_choices_ && event.site != 0 && !only_moves &&
          (kind == Kind::compute || kind == Kind::product)) {
        reach_.arithmetic.insert(trace_.line_of(event));
      }
      add_sources(trace_, {Role::data, value, fresh}, pending_);
    }
  }

  void note_thread(Action action) {
    Visit& visit =
        threads_[std::uint64_t{trace_.events[action.event].warp} * sim::warp_size + action.lane];
    visit.latest = std::max(visit.latest, action.event);
  }

  void add_branches() {
    for (auto& [thread, visit] : threads_) {
      const auto lane = static_cast<unsigned>(thread % sim::warp_size);
      const std::vector<EventId>& branches = trace_.warps[thread / sim::warp_size].branches;
      for (std::size_t& next = visit.branches_seen;
           next < branches.size() && branches[next] < visit.latest; ++next) {
        const Event& branch = trace_.events[branches[next]];
        if (branch.from_inputs && sim::has_lane(branch.lanes, lane)) {
          pending_.push_back({Role::choice, trace_.row_read(branch, 0, lane)});
        }
      }
    }
  }

  const Trace& trace_;
  std::vector<Source> pending_;
  std::vector<Source> choices_;
  std::unordered_map<ResultId, std::array<std::uint8_t, sim::warp_size>> values_;
  std::unordered_set<std::uint64_t> spans_;
  std::unordered_map<std::uint64_t, Visit> threads_;
  std::size_t followed_ = 0;
  bool in_choices_ = false;
  Reach reach_;
};

}  // namespace

Reach inputs_reaching(const Trace& trace, std::size_t buffer, std::size_t offset) {
  return InputSearch(trace, trace.final_element(buffer, offset)).run();
}

std::optional<Action> first_load_of(const Trace& trace, InputId input) {
  const std::size_t position = input.second * size_of(trace.buffers[input.first].type);
  for (const Access& access : trace.accesses) {
    for (const unsigned lane : sim::Lanes{
             access.by == Access::By::load && access.memory == input.first ? access.lanes : 0}) {
      if (position - trace.at(access.positions, lane) < access.bytes) {
        return Action{access.event, lane};
      }
    }
  }
  return std::nullopt;
}

}  // namespace labrun::explain
