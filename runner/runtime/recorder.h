// Builds the Plan step by step, and has the Device run what is pending.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "runtime/capture.h"
#include "runtime/memory_map.h"
#include "runtime/run_solve.h"
#include "runtime/stream_order.h"
#include "sim/host_code.h"

namespace labrun::runtime {

class Recorder {
 public:
  Recorder(Device& back_end, sim::HostCode& host_code, SolveOutcome& outcome,
           Limits chosen = Limits::of_solve)
      : device(back_end),
        host(host_code),
        limits(chosen),
        memory(back_end, outcome.plan, limits),
        order(limits),
        outcome_(outcome) {}

  // One call of the host. It goes to the Plan or, if its stream is being captured, to the graph.
  void add(Action action, StreamOrder::Handle stream);

  // The launch of a graph, whose `steps` are then appended one by one.
  void begin_graph(std::uint32_t graph, StreamOrder::Handle stream, std::size_t steps);
  void append(Action action, StreamOrder::Handle stream, const SourceLine& where);

  void record(StreamOrder::Handle event, StreamOrder::Handle stream);
  void wait_for(StreamOrder::Handle event, StreamOrder::Handle stream);

  // The host waits. Each throws DeviceStopped after a fault.
  void synchronise_all();
  void synchronise_stream(StreamOrder::Handle stream);
  void synchronise_event(StreamOrder::Handle event);

  // Whether it is done. It never is when first asked about, as on a busy GPU; asking again waits,
  // so that a loop which polls comes to an end.
  bool query(const StreamOrder::Progress& progress);

  // A host function runs at once, as if its stream had got to it while `solve` had not waited.
  struct HostFunction {
    StreamOrder::Point point;
    StreamOrder::Progress done;
    SourceLine where;
  };
  void begin_host_function(StreamOrder::Handle stream);
  void end_host_function() { host_function_.reset(); }
  const std::optional<HostFunction>& host_function() const { return host_function_; }

  // CUDA refuses a call that leaves nothing half done, so `solve` goes on, as it does there.
  void note_failed_call(int error, std::string message);
  bool has_failed_call() const { return outcome_.failed_call.has_value(); }
  int last_error = 0;  // A cudaError_t.

  void begin_capture(StreamOrder::Handle stream, bool relaxed);
  Graph end_capture(StreamOrder::Handle stream);
  const std::optional<Capture>& capture() const { return capture_; }

  // For a stream that is being captured.
  void capture_host_function(HostCall call, StreamOrder::Handle stream);

  // What `start` gives to the stream that it is passed, for a node of a graph. None of it runs.
  std::vector<Action> actions_of(const std::function<void(StreamOrder::Handle)>& start);
  // Whether a graph may have taken up what the host has lent since the last call.
  bool keeps_loans() { return std::exchange(has_made_node_, false) || capture_; }

  // Whether the stream is being captured. A Fault if a capture forbids its use.
  bool captures(StreamOrder::Handle stream) const;

  // A Fault during a capture that is not relaxed.
  void forbid_in_capture(std::string_view call) const;

  // Then launches and copies are only counted.
  bool is_past_limit() const {
    return limits == Limits::of_solve && outcome_.plan.host_calls > max_steps;
  }

  bool has_pending() const { return steps_run_ < outcome_.plan.steps.size(); }

  // Orders nothing: that is for `order` to say. Throws DeviceStopped after a fault.
  void run_pending();

  // Empties the Plan now and then, when all of it is over, so that a long run does not grow.
  void forget_finished_steps();

  // Moves the Device's findings, and all printed text, to the outcome.
  void collect_reports();

  // Host code itself reads or writes this much of a region.
  void count_touch(const Region& region, std::size_t bytes);

  // Host code has seen values that depend on the inputs. If anything follows, it did some work.
  void note_read_back();

  // Host code has changed memory in a way that replaying the steps would not.
  void note_host_write(const Region& region);

  Device& device;
  sim::HostCode& host;
  const Limits limits;
  MemoryMap memory;
  StreamOrder order;

 private:
  // False past the limit, from where on nothing is recorded.
  bool count(std::size_t& so_far);

  SolveOutcome& outcome_;
  std::optional<Capture> capture_;
  StreamOrder::Handle stream_for_nodes_ = 0;
  bool has_made_node_ = false;
  std::optional<HostFunction> host_function_;
  std::set<StreamOrder::Progress> queried_;
  std::size_t steps_asked_for_ = 0;
  std::size_t steps_run_ = 0;
  std::uint32_t steps_forgotten_ = 0;  // `order` goes on counting them, and the Plan does not.
  int read_back_line_ = -1;
};

}  // namespace labrun::runtime
