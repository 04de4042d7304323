#include "remote/stream_worker.h"

#include <poll.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <future>
#include <mutex>

#include "execute/card_queries.h"
#include "remote/local_worker.h"
#include "support/wording.h"

namespace labrun::remote {
namespace {

// The job's processes end with this one.
[[noreturn]] void stop_working() {
  std::_Exit(0);
}

void send_reply(const Reply& reply) {
  static std::mutex turn;
  const std::scoped_lock lock(turn);
  if (std::fputs(line_of(reply).c_str(), stdout) < 0 || std::fflush(stdout) != 0) {
    stop_working();
  }
}

// Adds what has come within the time, and returns whether anything has.
bool read_input(std::string& input, std::optional<double> seconds) {
  pollfd source{STDIN_FILENO, POLLIN, 0};
  if (poll(&source, 1, seconds ? static_cast<int>(*seconds * 1000) : -1) <= 0) {
    return false;
  }
  std::array<char, 1 << 16> bytes{};
  const ssize_t count = read(STDIN_FILENO, bytes.data(), bytes.size());
  if (count <= 0) {
    stop_working();
  }
  input.append(bytes.data(), static_cast<std::size_t>(count));
  return true;
}

Answer answer_line(LocalWorker& worker, const std::string& line) {
  try {
    return worker.ask(request_in(line), [](const std::string& step) { send_reply({step}); });
  } catch (const Away& loss) {
    // To end is to say that the fault is this machine's, so that the job goes to another.
    std::fputs(loss.what(), stderr);
    std::_Exit(2);
  } catch (const Error& mistake) {
    return {.refusal = as_sentence(mistake.what())};
  }
}

}  // namespace

void work_on_streams(const std::filesystem::path& course, std::optional<Backend> backend,
                     std::optional<double> idle_seconds) {
  // The line end parts it from a login's banner that has none.
  std::fputs("\n", stdout);
  const SharedGpus gpu({""}, 1);
  LocalWorker worker(course, tour_card(backend), gpu.seats());
  for (std::string input;;) {
    const std::size_t end = input.find('\n');
    if (std::min(end, input.size()) > max_request_bytes) {
      send_reply({.answer = Answer{.refusal = "The request is over the 4 MiB that labrun reads."}});
      stop_working();
    }
    if (end == std::string::npos) {
      if (!read_input(input, idle_seconds) && idle_seconds) {
        stop_working();
      }
      continue;
    }
    send_reply({});
    std::future<Answer> answer =
        std::async(std::launch::async, answer_line, std::ref(worker), input.substr(0, end));
    input.erase(0, end + 1);
    while (answer.wait_for(std::chrono::duration<double>(heartbeat_seconds)) !=
           std::future_status::ready) {
      send_reply({});
      read_input(input, 0);
    }
    send_reply({.answer = answer.get()});
  }
}

}  // namespace labrun::remote
