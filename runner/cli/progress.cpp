#include "cli/progress.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdio>

#include "report/text.h"

namespace labrun {

constexpr const char* clear_line = "\r\x1b[K";

Progress::Progress(std::string subject, std::string_view first_step)
    : subject_(std::move(subject)), terminal_(terminal_at(STDERR_FILENO)) {
  if (!first_step.empty()) {
    say(first_step);
  }
}

Progress::~Progress() {
  if (terminal_.interactive) {
    std::fputs(clear_line, stderr);
  }
}

void Progress::say(std::string_view step) const {
  if (terminal_.interactive) {
    const std::string line = printable(fmt::format("{}: {}…", subject_, step));
    std::fputs((clear_line + clipped(line, terminal_.width - 1)).c_str(), stderr);
  }
}

}  // namespace labrun
