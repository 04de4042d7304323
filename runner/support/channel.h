// One end of a connection between two processes, over which typed messages and errors travel.
#pragma once

#include <chrono>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "support/descriptor.h"
#include "support/error.h"

namespace labrun {

// A message as bytes. Both ends are the same build of labrun, so they are in the machine's own
// order. `decode` throws Error if they run short.
template <class Message>
std::string encode(const Message& message);
template <class Message>
Message decode(std::string_view bytes);

template <>
inline std::string encode(const std::string& message) {
  return message;
}
template <>
inline std::string decode(std::string_view bytes) {
  return std::string(bytes);
}

using Deadline = std::chrono::steady_clock::time_point;

inline Deadline after_seconds(double seconds) {
  return std::chrono::steady_clock::now() +
         std::chrono::duration_cast<Deadline::duration>(std::chrono::duration<double>(seconds));
}

// The other end has gone, or did not answer in time.
class NoAnswer : public Error {
 public:
  explicit NoAnswer(bool is_late) : Error("a process of labrun's fell silent"), late(is_late) {}
  bool late;
};

class Channel {
 public:
  static std::pair<Channel, Channel> connect();

  explicit Channel(Descriptor socket = Descriptor()) : socket_(std::move(socket)) {}

  int descriptor() const { return socket_.number(); }

  // A message to a process that has gone is dropped: the next `receive` says so.
  template <class Message>
  void send(const Message& message, Deadline deadline = Deadline::max()) {
    send_frame(Frame::message, encode(message), deadline);
  }

  // Makes the other end's `receive` throw the same kind of error.
  void send_error(const std::exception& error);

  template <class Message>
  Message receive(Deadline deadline = Deadline::max()) {
    return decode<Message>(receive_frame(deadline));
  }

  bool has_message() const;

  // Discards whatever comes, until the other end closes.
  void drain() const;

 private:
  enum class Frame : std::uint64_t { message, error, unsupported };
  struct Header {
    Frame frame;
    std::uint64_t bytes;
  };

  void send_frame(Frame frame, std::string_view body, Deadline deadline);
  std::string receive_frame(Deadline deadline);

  Descriptor socket_;
};

}  // namespace labrun
