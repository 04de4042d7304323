#include "cli/dispatch.h"

#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <exception>

#include "cli/command_line.h"
#include "cli/context.h"
#include "report/json.h"
#include "report/terminal.h"
#include "support/phase_log.h"

namespace labrun {

ExitStatus dispatch(const std::vector<Command>& commands, const std::vector<std::string>& words) {
  try {
    const CommandLine line = parse_command_line(commands, words);
    if (line.command == nullptr) {
      show(line.help);
      return ExitStatus::success;
    }
    start_log(line.arguments.has("--verbose"));
    return line.command->run(line.arguments);
  } catch (const std::exception& failure) {
    // The words are searched, because the failure may be that they cannot be parsed.
    if (std::ranges::find(words, "--json") != words.end()) {
      std::fputs(error_json(failure.what()).c_str(), stdout);
    }
    std::fputs(render_error(failure.what(), terminal_at(STDERR_FILENO)).c_str(), stderr);
    return ExitStatus::not_judged;
  }
}

}  // namespace labrun
