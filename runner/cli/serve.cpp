// labrun serve: the course and the workspace in a browser.
#include <fmt/core.h>
#include <unistd.h>

#include <array>
#include <charconv>
#include <climits>

#include "cli/context.h"
#include "cli/options.h"
#include "serve/server.h"
#include "support/error.h"

namespace labrun {
namespace {
namespace serve_command {

std::optional<int> port_in(const Arguments& arguments) {
  const std::optional<std::string> typed = arguments.value("--port");
  if (!typed) {
    return std::nullopt;
  }
  std::uint16_t port = 0;
  const char* const end = typed->data() + typed->size();
  if (const auto read = std::from_chars(typed->data(), end, port);
      read.ec != std::errc() || read.ptr != end) {
    throw Error(fmt::format("--port takes a number from 0 to 65535, not '{}'", *typed));
  }
  return port;
}

void welcome(const Workspace& workspace, const serve::ServerAddress& address) {
  std::array<char, HOST_NAME_MAX + 1> machine{};
  gethostname(machine.data(), HOST_NAME_MAX);
  show(
      fmt::format("The lab for {0} is at\n\n  {1}\n\nFrom another computer, run this there first, "
                  "and open the same address:\n\n  ssh -N -L {2}:127.0.0.1:{2} {3}\n\nDo not share "
                  "the address: anyone who has it can change your files. Ctrl+C stops the lab.\n",
                  workspace.root.string(), address.url, address.port, machine.data()));
}

ExitStatus run(const Arguments& arguments) {
  const std::optional<int> port = port_in(arguments);
  const Course course = open_course(arguments);
  const Workspace workspace = find_workspace(course, std::filesystem::current_path());
  serve::run_lab(course, workspace, backend_in(arguments), port,
                 [&](const serve::ServerAddress& address) { welcome(workspace, address); });
  return ExitStatus::success;
}

const Registration registration(
    {.name = "serve",
     .group = Group::practice,
     .summary = "Open the lab in a browser: edit, check, and see what each thread touches",
     .options = {{.name = "--port",
                  .value = "N",
                  .help = "The port to listen on; 0 takes any free port"},
                 backend_option()},
     .run = run});

}  // namespace serve_command
}  // namespace
}  // namespace labrun
