// Works out which earlier steps a new one waits for, as streams, events and synchronisation say.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "runtime/limits.h"

namespace labrun::runtime {

class StreamOrder {
 public:
  // What `solve` holds as a cudaStream_t or cudaEvent_t. A bad one is a Fault.
  using Handle = std::uint64_t;

  // For each stream by number, the last of its steps that is known to be done. Its marks are
  // counted under another number.
  using Progress = std::map<std::uint32_t, std::uint32_t>;

  // A step, or a mark, as Progress counts it.
  struct Point {
    std::uint32_t stream = 0;
    std::uint32_t step = 0;
  };

  explicit StreamOrder(Limits limits = Limits::of_solve) : limits_(limits), streams_(2) {}

  // A blocking stream takes turns with the default stream.
  Handle create_stream(bool blocking);
  void destroy_stream(Handle stream);
  bool has_too_many_streams() const {
    return limits_ == Limits::of_solve && streams_.size() > max_streams + 2;
  }
  Handle create_event();
  void destroy_event(Handle event);

  // The number that a Step has for this stream.
  std::uint32_t number_of(Handle stream) const;

  bool is_blocking(std::uint32_t number) const { return streams_[number].blocking; }

  // Puts a step at the end of a stream, and returns the steps that it directly follows.
  std::vector<std::uint32_t> append(Handle stream, std::uint32_t step);

  // Puts something that is no step at the end of a stream: an allocation, or a host function.
  Point mark(Handle stream);

  void record(Handle event, Handle stream);

  // What is done once an event has happened, or once a stream has done all that it holds now.
  const Progress& progress_at(Handle event) { return event_of(event); }
  const Progress& progress_of(Handle stream) { return catch_up(stream); }

  // What a stream is given from now on waits for this.
  void follow(const Progress& progress, Handle stream);

  // The host waits, so whatever it starts afterwards comes later too.
  void synchronise_all();
  void synchronise(const Progress& progress);
  bool has_host_waited_for_all() const;
  const Progress& host() const { return host_; }

 private:
  struct Stream {
    bool blocking = true;
    bool destroyed = false;
    Progress before_next;  // What is done before its next step starts.
    Progress before_last;  // What was done before its last step started.
  };

  Progress& catch_up(Handle stream);
  Progress& event_of(Handle event);

  Limits limits_;
  std::vector<Stream> streams_;
  std::map<Handle, Progress> events_;
  Handle events_created_ = 0;
  std::uint32_t marks_made_ = 0;
  Progress host_;
};

void merge(StreamOrder::Progress& into, const StreamOrder::Progress& from);
bool has_passed(const StreamOrder::Progress& progress, StreamOrder::Point point);

}  // namespace labrun::runtime
