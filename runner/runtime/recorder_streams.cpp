// The Recorder's events and waits, and what a capture allows of them.
#include <algorithm>
#include <iterator>

#include "runtime/fault.h"
#include "runtime/recorder.h"
#include "support/error.h"

namespace labrun::runtime {
namespace {

[[noreturn]] void fail_to_wait(const Capture& capture) {
  fail<cudaErrorStreamCaptureUnsupported>(
      FindingKind::bad_launch,
      "This call waits for work that is being captured since line {}, and captured work does not "
      "run. Take it out of the capture, and wait after cudaGraphLaunch.",
      capture.where.line);
}

}  // namespace

void Recorder::record(StreamOrder::Handle event, StreamOrder::Handle stream) {
  if (!captures(stream)) {
    order.record(event, stream);
  }
  if (capture_) {
    order.progress_at(event);  // The event must exist.
    capture_->record(event, order.number_of(stream));
  }
}

void Recorder::wait_for(StreamOrder::Handle event, StreamOrder::Handle stream) {
  const bool is_captured = captures(stream);
  const StreamOrder::Progress& progress = order.progress_at(event);
  if (capture_ && capture_->holds_event(event)) {
    if (order.number_of(stream) == 0) {
      fail_to_wait(*capture_);
    }
    capture_->wait_for(event, order.number_of(stream));
  } else if (!is_captured) {
    order.follow(progress, stream);
  } else if (!progress.empty()) {
    fail<cudaErrorStreamCaptureUnsupported>(
        FindingKind::bad_launch,
        "This stream is being captured, and the event was recorded outside the capture. Wait for "
        "it before cudaGraphLaunch instead.");
  }
}

void Recorder::synchronise_all() {
  if (capture_) {
    fail_to_wait(*capture_);
  }
  order.synchronise_all();
  run_pending();
}

void Recorder::synchronise_stream(StreamOrder::Handle stream) {
  if (captures(stream)) {
    fail_to_wait(capture_.value());
  }
  order.synchronise(order.progress_of(stream));
  run_pending();
}

void Recorder::synchronise_event(StreamOrder::Handle event) {
  if (capture_ && capture_->holds_event(event)) {
    fail_to_wait(*capture_);
  }
  order.synchronise(order.progress_at(event));
  run_pending();
}

bool Recorder::query(const StreamOrder::Progress& progress) {
  const auto is_done = [this](const auto& last) {
    return has_passed(order.host(), {last.first, last.second});
  };
  return std::ranges::all_of(progress, is_done) || !queried_.insert(progress).second;
}

void Recorder::begin_host_function(StreamOrder::Handle stream) {
  if (captures(stream)) {
    throw Unsupported(
        "Line {} captures a host function, which labrun cannot follow. Launch it after the graph.",
        host.where().line);
  }
  run_pending();
  host_function_ = {order.mark(stream), order.progress_of(stream), host.where()};
}

void Recorder::begin_capture(StreamOrder::Handle stream, bool relaxed) {
  if (order.number_of(stream) == 0) {
    fail<cudaErrorStreamCaptureUnsupported>(
        FindingKind::bad_launch,
        "The default stream cannot be captured. Make a stream with cudaStreamCreate, capture "
        "that, and name it in every launch: kernel<<<blocks, threads, 0, stream>>>(...).");
  }
  if (captures(stream)) {
    fail<cudaErrorStreamCaptureUnsupported>(
        FindingKind::bad_launch,
        "This stream is being captured already, since line {}. Call cudaStreamEndCapture first.",
        capture_.value().where.line);
  }
  if (capture_) {
    throw Unsupported("labrun follows one capture at a time. End one before the next begins.");
  }
  capture_.emplace(order.number_of(stream), host.where(), relaxed);
}

Graph Recorder::end_capture(StreamOrder::Handle stream) {
  if (!capture_) {
    fail<cudaErrorStreamCaptureUnsupported>(
        FindingKind::bad_launch,
        "No stream is being captured here. Call cudaStreamBeginCapture first.");
  }
  Graph graph = capture_->end(order.number_of(stream));
  capture_.reset();
  return graph;
}

void Recorder::capture_host_function(HostCall call, StreamOrder::Handle stream) {
  capture_.value().add({.type = cudaGraphNodeTypeHost, .host = call}, order.number_of(stream),
                       host.where());
}

// It is a capture of its own, for which any other is set aside.
std::vector<Action> Recorder::actions_of(const std::function<void(StreamOrder::Handle)>& start) {
  if (stream_for_nodes_ == 0) {
    stream_for_nodes_ = order.create_stream(false);
  }
  const std::uint32_t number = order.number_of(stream_for_nodes_);
  std::optional<Capture> outer = std::exchange(capture_, Capture(number, host.where(), true));
  has_made_node_ = true;
  try {
    start(stream_for_nodes_);
  } catch (...) {
    capture_ = std::move(outer);
    throw;
  }
  std::vector<Action> actions;
  for (GraphNode& node : std::exchange(capture_, std::move(outer)).value().end(number).nodes) {
    std::ranges::move(node.work.actions, std::back_inserter(actions));
  }
  return actions;
}

bool Recorder::captures(StreamOrder::Handle stream) const {
  if (!capture_) {
    return false;
  }
  const std::uint32_t number = order.number_of(stream);
  const auto is_blocking = [this](std::uint32_t other) { return order.is_blocking(other); };
  if (number == 0 && std::ranges::any_of(capture_->streams(), is_blocking)) {
    fail<cudaErrorStreamCaptureUnsupported>(
        FindingKind::bad_launch,
        "This goes to the default stream, which cannot be used during the capture that line {} "
        "began. Name the captured stream, as in kernel<<<blocks, threads, 0, stream>>>(...) or "
        "cudaMemcpyAsync(..., stream).",
        capture_->where.line);
  }
  return capture_->holds(number);
}

void Recorder::forbid_in_capture(std::string_view call) const {
  if (capture_ && !capture_->relaxed) {
    fail<cudaErrorStreamCaptureUnsupported>(
        FindingKind::bad_launch,
        "{} cannot be part of a graph, and line {} has begun to capture one. Move the call "
        "outside the capture.",
        call, capture_->where.line);
  }
}

}  // namespace labrun::runtime
