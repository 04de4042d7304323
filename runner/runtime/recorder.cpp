#include "runtime/recorder.h"

#include <algorithm>
#include <iterator>

#include "runtime/fault.h"
#include "runtime/limits.h"
#include "runtime/memory_order.h"

namespace labrun::runtime {

bool Recorder::count(std::size_t& so_far) {
  if (limits == Limits::none) {
    ++so_far;
    return true;
  }
  if (so_far == endless_factor * max_steps) {
    fail(FindingKind::timeout,
         "`solve` has started {} launches and copies and is starting another. Check that this "
         "loop ends; one launch can cover all the elements.",
         so_far);
  }
  if (so_far == max_steps) {
    memory.pass_limit(max_steps, "launches and copies");
  }
  return so_far++ < max_steps;
}

void Recorder::add(Action action, StreamOrder::Handle stream) {
  if (!count(outcome_.plan.host_calls)) {
    return;
  }
  if (captures(stream)) {
    capture_.value().add(work_of(std::move(action)), order.number_of(stream), host.where());
  } else {
    append(std::move(action), stream, host.where());
  }
}

void Recorder::begin_graph(std::uint32_t graph, StreamOrder::Handle stream, std::size_t steps) {
  if (Plan& plan = outcome_.plan; count(plan.host_calls) && steps > 0 && !memory.is_out_of_room()) {
    plan.graph_launches.push_back({graph, order.number_of(stream),
                                   static_cast<std::uint32_t>(plan.steps.size()),
                                   static_cast<std::uint32_t>(steps)});
  }
}

void Recorder::append(Action action, StreamOrder::Handle stream, const SourceLine& where) {
  Plan& plan = outcome_.plan;
  if (!count(steps_asked_for_)) {
    return;
  }
  if (read_back_line_ >= 0 && plan.untimeable.empty()) {
    plan.untimeable = fmt::format(
        "Host code reads data on line {} and more work follows, so the GPU's time would not be the "
        "whole time. Keep all the work in kernels to have it timed.",
        read_back_line_);
  }
  const auto index = static_cast<std::uint32_t>(steps_forgotten_ + plan.steps.size());
  std::vector<std::uint32_t> after;
  for (const std::uint32_t earlier : order.append(stream, index)) {
    if (earlier >= steps_forgotten_) {
      after.push_back(earlier - steps_forgotten_);
    }
  }
  plan.steps.push_back({std::move(action), order.number_of(stream), std::move(after), where});
  note_uses(memory, plan.steps.back(), index, order.progress_of(stream));
}

void Recorder::run_pending() {
  if (!has_pending() || memory.is_out_of_room()) {
    return;
  }
  const bool ran = device.run(outcome_.plan, std::exchange(steps_run_, outcome_.plan.steps.size()));
  collect_reports();
  if (!ran) {
    throw DeviceStopped{};
  }
  for (Footprint& footprint : device.take_footprints()) {
    const Step& step = outcome_.plan.steps[footprint.step];
    footprint.step += steps_forgotten_;
    note_footprint(memory, step, std::move(footprint));
  }
}

void Recorder::forget_finished_steps() {
  constexpr std::size_t worth_forgetting = 4096;
  Plan& plan = outcome_.plan;
  if (plan.steps.size() >= worth_forgetting && !has_pending() && order.has_host_waited_for_all()) {
    steps_forgotten_ += static_cast<std::uint32_t>(std::exchange(steps_run_, 0));
    plan.steps.clear();
    plan.graph_launches.clear();
    queried_.clear();
  }
}

void Recorder::note_failed_call(int error, std::string message) {
  last_error = error;
  if (!outcome_.failed_call) {
    outcome_.findings.push_back({FindingKind::warning,
                                 "CUDA refuses this call, and goes on without it. " + message,
                                 host.where()});
    outcome_.failed_call = {FindingKind::bad_launch, std::move(message), host.where()};
  }
}

void Recorder::collect_reports() {
  std::ranges::move(device.take_findings(), std::back_inserter(outcome_.findings));
  outcome_.printed += host.take_printed() + device.take_printed();
  if (limits == Limits::of_solve) {
    outcome_.printed.resize(std::min(outcome_.printed.size(), max_printed_bytes));
  }
}

void Recorder::count_touch(const Region& region, std::size_t bytes) {
  outcome_.plan.host_touched_bytes += region.owner == Owner::caller ? bytes : 0;
}

void Recorder::note_read_back() {
  if (read_back_line_ < 0) {
    read_back_line_ = host.where().line;
  }
}

void Recorder::note_host_write(const Region& region) {
  if (outcome_.plan.untimeable.empty()) {
    outcome_.plan.untimeable = fmt::format(
        "On line {}, host code writes to {}, so the GPU's time would not be the whole time. Keep "
        "all the work in kernels to have it timed.",
        host.where().line, region.name());
  }
}

}  // namespace labrun::runtime
