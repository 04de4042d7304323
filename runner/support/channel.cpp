#include "support/channel.h"

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>

namespace labrun {
namespace {

bool becomes_ready(int socket, short events, Deadline deadline) {
  while (true) {
    const auto left =
        std::chrono::ceil<std::chrono::milliseconds>(deadline - std::chrono::steady_clock::now());
    pollfd request{socket, events, 0};
    if (poll(&request, 1, static_cast<int>(std::clamp<std::int64_t>(left.count(), 0, 60'000))) >
        0) {
      return true;
    }
    if (left.count() <= 0) {
      return false;
    }
  }
}

bool should_retry() {
  return errno == EINTR || errno == EAGAIN;
}

void send_all(int socket, std::string_view bytes, Deadline deadline) {
  while (!bytes.empty()) {
    if (!becomes_ready(socket, POLLOUT, deadline)) {
      throw NoAnswer(true);
    }
    const ssize_t sent = send(socket, bytes.data(), bytes.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
    if (sent >= 0) {
      bytes.remove_prefix(static_cast<std::size_t>(sent));
    } else if (!should_retry()) {
      return;
    }
  }
}

void receive_all(int socket, std::span<char> bytes, Deadline deadline) {
  while (!bytes.empty()) {
    if (!becomes_ready(socket, POLLIN, deadline)) {
      throw NoAnswer(true);
    }
    const ssize_t received = recv(socket, bytes.data(), bytes.size(), MSG_DONTWAIT);
    if (received > 0) {
      bytes = bytes.subspan(static_cast<std::size_t>(received));
    } else if (received == 0 || !should_retry()) {
      throw NoAnswer(false);
    }
  }
}

}  // namespace

std::pair<Channel, Channel> Channel::connect() {
  std::array<int, 2> sockets{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets.data()) != 0) {
    throw Error("cannot connect to a child process: {}", std::strerror(errno));
  }
  return {Channel(Descriptor(sockets[0])), Channel(Descriptor(sockets[1]))};
}

void Channel::send_error(const std::exception& error) {
  const bool unsupported = dynamic_cast<const Unsupported*>(&error) != nullptr;
  send_frame(unsupported ? Frame::unsupported : Frame::error, error.what(), Deadline::max());
}

bool Channel::has_message() const {
  return becomes_ready(descriptor(), POLLIN, std::chrono::steady_clock::now());
}

void Channel::drain() const {
  std::array<char, 4096> discarded{};
  while (recv(descriptor(), discarded.data(), discarded.size(), 0) > 0) {
  }
}

void Channel::send_frame(Frame frame, std::string_view body, Deadline deadline) {
  const Header header{frame, body.size()};
  send_all(descriptor(), {reinterpret_cast<const char*>(&header), sizeof header}, deadline);
  send_all(descriptor(), body, deadline);
}

std::string Channel::receive_frame(Deadline deadline) {
  Header header{};
  receive_all(descriptor(), {reinterpret_cast<char*>(&header), sizeof header}, deadline);
  std::string body(header.bytes, '\0');
  receive_all(descriptor(), body, deadline);
  if (header.frame == Frame::unsupported) {
    throw Unsupported(body);
  }
  if (header.frame == Frame::error) {
    throw Error(body);
  }
  return body;
}

}  // namespace labrun
