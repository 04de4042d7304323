// The program's entry: runs the subcommand that is named, and reports whatever stops it.
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <exception>

#include "cli/command_line.h"
#include "cli/context.h"
#include "report/json.h"
#include "report/terminal.h"
#include "support/phase_log.h"
#include "support/worker_pool.h"

namespace labrun {
namespace {

ExitStatus dispatch(const std::vector<std::string>& words) {
  try {
    const CommandLine line = parse_command_line(registered_commands(), words);
    if (line.command == nullptr) {
      show(line.help);
      return ExitStatus::success;
    }
    start_log(line.arguments.has("--verbose"));
    return line.command->run(line.arguments);
  } catch (const std::exception& failure) {
    // The words are searched, because the failure may be that they cannot be parsed.
    if (std::ranges::find(words, "--json") < std::ranges::find(words, "--")) {
      std::fputs(error_json(failure.what()).c_str(), stdout);
    }
    std::fputs(render_error(failure.what(), terminal_at(STDERR_FILENO)).c_str(), stderr);
    return ExitStatus::not_judged;
  }
}

}  // namespace
}  // namespace labrun

int main(int argc, char** argv) {
  labrun::work_if_a_worker(argc, argv);
  return static_cast<int>(labrun::dispatch({argv + 1, argv + argc}));
}
