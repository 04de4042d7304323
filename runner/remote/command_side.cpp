#include "remote/command_side.h"

#include <fmt/core.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <thread>

#include "support/child.h"
#include "support/lines.h"

namespace labrun::remote {
namespace {

constexpr double start_seconds = 45;
// For a command that has said on standard error that it is waiting, as srun does for a node.
constexpr double queued_seconds = 600;
constexpr std::size_t kept_complaint_bytes = 600;
constexpr int looks_before_killing = 50;
constexpr std::chrono::milliseconds look_pause(2);

bool is_passing(int failure) {
  return failure == EINTR || failure == EAGAIN;
}

}  // namespace

class CommandSide::Process {
 public:
  explicit Process(const std::string& command_line) {
    auto [ours, theirs] = Channel::connect();
    auto [our_errors, their_errors] = Channel::connect();
    const int failure =
        spawn(id_, "/bin/sh", {"/bin/sh", "-c", command_line},
              {theirs.descriptor(), theirs.descriptor(), their_errors.descriptor()});
    if (failure != 0) {
      throw Away("the command cannot be started: {}", std::strerror(failure));
    }
    stream_ = std::move(ours);
    errors_ = std::move(our_errors);
  }

  // The end of its input ends the worker, wherever that is, and so the command.
  ~Process() {
    shutdown(stream_.descriptor(), SHUT_RDWR);
    for (int look = 0; waitpid(id_, nullptr, WNOHANG) == 0; ++look) {
      if (look > 0 && look % looks_before_killing == 0) {
        kill(id_, look == looks_before_killing ? SIGTERM : SIGKILL);
      }
      std::this_thread::sleep_for(look_pause);
    }
  }

  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  // Empty if a worker that had been idle has left without a word.
  std::optional<Answer> ask(std::string_view unsent, const StepReport& report) {
    const bool was_idle = has_spoken_;
    bool has_replied = false;
    ReplyReader reader(report);
    Deadline deadline = after_seconds(has_spoken_ ? silence_seconds : start_seconds);
    while (!reader.answer) {
      const auto events = static_cast<short>(unsent.empty() ? POLLIN : POLLIN | POLLOUT);
      std::array<pollfd, 2> ends{
          {{stream_.descriptor(), events, 0}, {errors_.descriptor(), POLLIN, 0}}};
      poll(ends.data(), ends.size(), 1000);
      if (hear_complaints() && !has_spoken_ && complaints_.find("waiting") != std::string::npos) {
        deadline = after_seconds(queued_seconds);
        if (report) {
          report(last_complaints());
        }
      }
      const ssize_t sent =
          send(stream_.descriptor(), unsent.data(), unsent.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
      unsent.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(sent, 0)));

      std::array<char, 1 << 16> bytes{};
      const ssize_t count = recv(stream_.descriptor(), bytes.data(), bytes.size(), MSG_DONTWAIT);
      if (count > 0 && reader.take({bytes.data(), static_cast<std::size_t>(count)}) > 0) {
        has_spoken_ = has_replied = true;
        deadline = after_seconds(silence_seconds);
      } else if (count == 0 || (count < 0 && !is_passing(errno))) {
        if (was_idle && !has_replied) {
          return std::nullopt;
        }
        throw trouble("the command ended without an answer");
      } else if (std::chrono::steady_clock::now() > deadline) {
        throw trouble(has_spoken_ ? "it fell silent" : "the command started no labrun in time");
      }
    }
    complaints_.clear();
    return std::move(reader.answer);
  }

 private:
  // Returns whether there was more.
  bool hear_complaints() {
    std::array<char, 4096> bytes{};
    const ssize_t count = recv(errors_.descriptor(), bytes.data(), bytes.size(), MSG_DONTWAIT);
    if (count == 0) {
      errors_ = Channel();
    }
    complaints_.append(bytes.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
    complaints_.erase(0, complaints_.size() - std::min(complaints_.size(), kept_complaint_bytes));
    return count > 0;
  }

  std::string last_complaints() const {
    std::string text;
    for (const std::string_view line : lines_of(complaints_)) {
      text.append(text.empty() || trimmed(line).empty() ? "" : " ").append(trimmed(line));
    }
    return text;
  }

  Away trouble(std::string_view what) {
    hear_complaints();
    const std::string said = last_complaints();
    return Away(said.empty() ? std::string(what) : fmt::format("{}, and said \"{}\"", what, said));
  }

  pid_t id_ = 0;
  Channel stream_;
  Channel errors_;
  std::string complaints_;
  bool has_spoken_ = false;
};

CommandSide::CommandSide(std::string name, const std::string& command, const std::string& options)
    : FarSide(std::move(name)),
      command_line_(fmt::format("{} worker{}{}", command, options.empty() ? "" : " ", options)) {}

CommandSide::~CommandSide() = default;

Answer CommandSide::ask(const Request& request, const StepReport& report) {
  const std::string line = line_of(request);
  const std::scoped_lock lock(turn_);
  while (true) {
    // Whatever is thrown, a process that is in the middle of an answer goes.
    std::unique_ptr<Process> process =
        process_ ? std::move(process_) : std::make_unique<Process>(command_line_);
    if (std::optional<Answer> answer = process->ask(line, report)) {
      process_ = std::move(process);
      return std::move(*answer);
    }
  }
}

}  // namespace labrun::remote
