#include "cli/prompt.h"

#include <unistd.h>

#include <iostream>

#include "cli/context.h"
#include "support/error.h"
#include "support/lines.h"
#include "support/wording.h"

namespace labrun {

bool can_ask() {
  return isatty(STDOUT_FILENO) != 0 && tcgetpgrp(STDIN_FILENO) == getpgrp();
}

bool can_interrupt() {
  // A shell gives a typed command a process group of its own, and a script's commands none.
  return can_ask() && getpgrp() == getpid();
}

std::optional<std::string> read_line() {
  std::string line;
  return std::getline(std::cin, line) ? std::optional<std::string>(trimmed(line)) : std::nullopt;
}

std::optional<std::string> ask(const std::string& prompt,
                               const std::function<void(const std::string&)>& check) {
  while (true) {
    show(Page(output_terminal()).add(prompt + " ", Ink::bold).text());
    std::optional<std::string> reply = read_line();
    if (!reply) {
      show("\n");
    }
    try {
      if (reply && !reply->empty() && check) {
        check(*reply);
      }
      return reply;
    } catch (const Error& mistake) {
      say(as_sentence(mistake.what()));
    }
  }
}

}  // namespace labrun
