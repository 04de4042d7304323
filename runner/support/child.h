// A child process that does one job under limits, and dies with its owner.
#pragma once

#include <sys/types.h>

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "support/channel.h"

namespace labrun {

// Zero means no limit.
struct Limits {
  unsigned cpu_seconds = 0;
  std::size_t memory_bytes = 0;
};

enum class Loss { late, out_of_time, out_of_memory, killed, crashed };

// The child ended, or was ended, before it had answered.
class ChildLost : public Error {
 public:
  ChildLost(const std::string& message, Loss how) : Error(message), loss(how) {}
  Loss loss;
};

// Starts a program with these descriptors as its first standard streams, and no signal blocked.
// Returns 0, or else the errno.
int spawn(pid_t& process, const char* program, std::vector<std::string> words,
          std::initializer_list<int> streams);

class Child {
 public:
  // Forks, so this process must have no second thread. `role` names the child in messages: "the
  // simulator". An exception that leaves `job` comes out of `receive`.
  Child(std::string role, Limits limits, const std::function<void(Channel&)>& job);

  // Runs this program anew with these words, from any thread. It must call `work_for_owner`.
  Child(std::string role, std::vector<std::string> words);
  [[noreturn]] static void work_for_owner(const std::function<void(Channel&)>& job);

  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;

  // Kills the child and does not wait for it, since a GPU context takes long to tear down.
  ~Child();

  template <class Message>
  void send(const Message& message, double seconds) {
    try {
      channel_.send(message, after_seconds(seconds));
    } catch (const NoAnswer& no_answer) {
      throw explain(no_answer, seconds);
    }
  }

  template <class Message>
  Message receive(double seconds) {
    try {
      return channel_.receive<Message>(after_seconds(seconds));
    } catch (const NoAnswer& no_answer) {
      throw explain(no_answer, seconds);
    }
  }

  bool has_message() const { return channel_.has_message(); }

 private:
  ChildLost explain(const NoAnswer& no_answer, double seconds);

  std::string role_;
  Limits limits_;
  Channel channel_;
  Descriptor lifeline_;  // Of a new run: the pipe whose closing kills it.
  pid_t process_ = 0;    // 0 once it has been waited for.
};

}  // namespace labrun
