#include "runtime/stream_order.h"

#include <algorithm>

#include "runtime/fault.h"

namespace labrun::runtime {
namespace {

// The runtime's own handles are null, cudaStreamLegacy and cudaStreamPerThread.
constexpr StreamOrder::Handle legacy_stream = 1;
constexpr StreamOrder::Handle per_thread_stream = 2;
constexpr StreamOrder::Handle first_stream = 0x5700'0000;
constexpr StreamOrder::Handle first_event = 0xe700'0000;
constexpr std::uint32_t first_for_marks = 1U << 31U;

}  // namespace

void merge(StreamOrder::Progress& into, const StreamOrder::Progress& from) {
  for (const auto& [stream, step] : from) {
    into[stream] = std::max(into[stream], step);
  }
}

StreamOrder::Handle StreamOrder::create_stream(bool blocking) {
  if (limits_ == Limits::of_solve && streams_.size() >= endless_factor * max_streams + 2) {
    fail(FindingKind::timeout,
         "`solve` has created {} streams and is creating another. Check that this loop ends; a "
         "few streams, created once, are enough.",
         endless_factor * max_streams);
  }
  streams_.push_back({.blocking = blocking});
  return first_stream + streams_.size() - 1;
}

void StreamOrder::destroy_stream(Handle stream) {
  streams_[number_of(stream)].destroyed = stream >= first_stream;
}

StreamOrder::Handle StreamOrder::create_event() {
  if (limits_ == Limits::of_solve && events_created_ == endless_factor * max_steps) {
    fail(FindingKind::timeout,
         "`solve` has created {} events and is creating another. Check that this loop ends.",
         events_created_);
  }
  const Handle event = first_event + events_created_++;
  events_[event] = {};
  return event;
}

void StreamOrder::destroy_event(Handle event) {
  event_of(event);
  events_.erase(event);
}

std::uint32_t StreamOrder::number_of(Handle stream) const {
  if (stream <= per_thread_stream) {
    return stream <= legacy_stream ? 0 : 1;
  }
  const Handle number = stream - first_stream;
  if (number >= streams_.size() || streams_[number].destroyed) {
    fail<cudaErrorInvalidResourceHandle>(
        FindingKind::bad_launch,
        "This stream was never created, or is already destroyed. Call cudaStreamCreate before "
        "its first use, and cudaStreamDestroy after its last.");
  }
  return static_cast<std::uint32_t>(number);
}

StreamOrder::Progress& StreamOrder::event_of(Handle event) {
  const auto found = events_.find(event);
  if (found == events_.end()) {
    fail<cudaErrorInvalidResourceHandle>(
        FindingKind::bad_launch,
        "This event was never created, or is already destroyed. Call cudaEventCreate before its "
        "first use, and cudaEventDestroy after its last.");
  }
  return found->second;
}

// Adds the waits that need no event: for the host, and between the default and blocking streams.
StreamOrder::Progress& StreamOrder::catch_up(Handle stream) {
  const std::uint32_t number = number_of(stream);
  Progress& progress = streams_[number].before_next;
  merge(progress, host_);
  if (number == 0) {
    for (std::size_t other = 1; other < streams_.size(); ++other) {
      if (streams_[other].blocking) {
        merge(progress, streams_[other].before_next);
      }
    }
  } else if (streams_[number].blocking) {
    merge(progress, streams_[0].before_next);
  }
  return progress;
}

std::vector<std::uint32_t> StreamOrder::append(Handle stream, std::uint32_t step) {
  const std::uint32_t number = number_of(stream);
  Progress& progress = catch_up(stream);
  Progress& implied = streams_[number].before_last;
  std::vector<std::uint32_t> after;
  for (const auto& [other, last] : progress) {
    const auto known = implied.find(other);
    if (other < first_for_marks && (known == implied.end() || known->second != last)) {
      after.push_back(last);
    }
  }
  std::ranges::sort(after);
  implied = progress;
  progress[number] = step;
  return after;
}

StreamOrder::Point StreamOrder::mark(Handle stream) {
  const Point point{first_for_marks + number_of(stream), marks_made_++};
  catch_up(stream)[point.stream] = point.step;
  return point;
}

void StreamOrder::record(Handle event, Handle stream) {
  event_of(event) = catch_up(stream);
}

void StreamOrder::follow(const Progress& progress, Handle stream) {
  merge(catch_up(stream), progress);
}

void StreamOrder::synchronise_all() {
  for (const Stream& stream : streams_) {
    merge(host_, stream.before_next);
  }
}

void StreamOrder::synchronise(const Progress& progress) {
  merge(host_, progress);
}

bool StreamOrder::has_host_waited_for_all() const {
  for (std::uint32_t number = 0; number < streams_.size(); ++number) {
    const Progress& own = streams_[number].before_next;
    if (own.contains(number) && !has_passed(host_, {number, own.at(number)})) {
      return false;
    }
  }
  return true;
}

bool has_passed(const StreamOrder::Progress& progress, StreamOrder::Point point) {
  const auto done = progress.find(point.stream);
  return done != progress.end() && done->second >= point.step;
}

}  // namespace labrun::runtime
