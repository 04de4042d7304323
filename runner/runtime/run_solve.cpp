#include "runtime/run_solve.h"

#include <algorithm>

#include "runtime/fault.h"
#include "runtime/host_memory.h"
#include "runtime/runtime_calls.h"
#include "sim/host_thread.h"
#include "support/error.h"

namespace labrun {
namespace {

class SolveRun : public sim::HostEnvironment {
 public:
  SolveRun(const SolveCall& call, Device& device)
      : call_(call),
        thread_(call.program, *this),
        runtime_{{device, thread_, outcome_},
                 {runtime_.recorder, call.kernels},
                 runtime::Graphs(runtime_.recorder)} {}

  SolveOutcome run() && {
    runtime::Recorder& recorder = runtime_.recorder;
    for (const Allocation& buffer : call_.buffers) {
      recorder.memory.adopt(buffer, runtime::Owner::caller);
    }
    if (call_.observer != nullptr) {
      thread_.attach(*call_.observer);
    }
    thread_.call(call_.function, call_.arguments, call_.instruction_budget);
    std::vector<Finding> own = thread_.take_findings();
    stopped_ = stopped_ || has_error(own);
    std::ranges::move(own, std::back_inserter(outcome_.findings));
    if (recorder.capture() && !stopped_) {
      outcome_.findings.push_back(
          {FindingKind::bad_launch,
           "The capture that begins here never ends, so none of its work runs. Call "
           "cudaStreamEndCapture, and then instantiate the graph and launch it.",
           recorder.capture()->where});
      stopped_ = true;
    }
    guarded([&] {
      recorder.memory.throw_if_out_of_room();
      recorder.run_pending();
    });
    recorder.collect_reports();
    blame_failed_call(outcome_.failed_call, outcome_.findings);
    outcome_.finished = !stopped_;
    return std::move(outcome_);
  }

  void call(sim::ExternalCall& call) override {
    guarded([&] { runtime::dispatch(runtime_, call); });
  }

  void load(Address from, std::span<std::byte> bytes) override {
    const std::span<std::byte> argument = runtime_.launcher.argument_bytes(from, bytes.size());
    if (argument.empty()) {
      guarded([&] { runtime::host_load(runtime_.recorder, from, bytes); });
    } else {
      std::ranges::copy(argument, bytes.begin());
    }
  }

  void store(Address to, std::span<const std::byte> bytes) override {
    const std::span<std::byte> argument = runtime_.launcher.argument_bytes(to, bytes.size());
    if (argument.empty()) {
      guarded([&] { runtime::host_store(runtime_.recorder, to, bytes); });
    } else {
      std::ranges::copy(bytes, argument.begin());
    }
  }

  Address managed_variable(const std::string& name) override {
    std::optional<Allocation> variable = runtime_.recorder.device.symbol(name);
    if (!variable) {
      throw Unsupported(
          "No kernel uses the __managed__ variable `{}`, so the compiler left it out. Use it in a "
          "kernel, or make it a plain variable.",
          sim::source_name(name));
    }
    variable->buffer.memory = MemoryKind::managed;
    runtime::Region& region = runtime_.recorder.memory.adopt(*variable, runtime::Owner::module);
    region.used_by_steps = region.used_by_steps || !outcome_.plan.steps.empty();
    return variable->address;
  }

 private:
  template <typename Action>
  void guarded(Action action) {
    if (stopped_) {
      return;
    }
    try {
      action();
      return;
    } catch (const runtime::Fault& fault) {
      outcome_.findings.push_back({fault.kind, fault.message, thread_.where()});
      stopped_ = true;
    } catch (const runtime::DeviceStopped&) {
      stopped_ = true;
    }
    thread_.stop();
  }

  const SolveCall& call_;
  SolveOutcome outcome_;
  sim::HostThread thread_;
  runtime::Runtime runtime_;
  bool stopped_ = false;
};

}  // namespace

SolveOutcome run_solve(const SolveCall& call, Device& device) {
  return SolveRun(call, device).run();
}

}  // namespace labrun
