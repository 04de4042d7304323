#include "remote/far_side.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <climits>
#include <thread>

#include "support/wording.h"

namespace labrun::remote {

constexpr std::size_t longest_reply = std::size_t{16} << 20;
constexpr double longest_wait_seconds = 60;

Answer FarSide::insist(const Request& request, const StepReport& report) {
  try {
    Answer answer = ask(request, report);
    for (; answer.wait_seconds > 0; answer = ask(request, report)) {
      std::this_thread::sleep_for(
          std::chrono::duration<double>(std::min(answer.wait_seconds, longest_wait_seconds)));
    }
    if (!answer.refusal.empty()) {
      throw Error("{} refused. {}", name(), answer.refusal);
    }
    return answer;
  } catch (const Away& cause) {
    throw Away(as_sentence(fmt::format("There is no answer from {}: {}", name(), cause.what())));
  }
}

std::size_t ReplyReader::take(std::string_view bytes) {
  std::size_t lines = 0;
  while (!bytes.empty() && !answer) {
    const std::size_t end = std::min(bytes.find('\n'), bytes.size());
    line_ += bytes.substr(0, end);
    if (line_.size() > longest_reply) {
      throw Away("what it sends is not labrun's");
    }
    if (end == bytes.size()) {
      break;
    }
    bytes.remove_prefix(end + 1);
    if (std::optional<Reply> reply = reply_in(std::exchange(line_, ""))) {
      ++lines;
      answer = std::move(reply->answer);
      if (report_ && !reply->step.empty()) {
        report_(reply->step);
      }
    }
  }
  return lines;
}

std::string machine_name() {
  std::array<char, HOST_NAME_MAX + 1> name{};
  gethostname(name.data(), HOST_NAME_MAX);
  return name.data();
}

}  // namespace labrun::remote
