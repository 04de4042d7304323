// labrun serve: the course and the workspace in a browser.
#include <fmt/core.h>

#include <cstdint>

#include "cli/context.h"
#include "cli/options.h"
#include "remote/far_side.h"
#include "serve/server.h"

namespace labrun::serve_command {
namespace {

void welcome(const Workspace& workspace, const serve::ServerAddress& address) {
  show(
      fmt::format("The lab for {0} is at\n\n  {1}\n\nFrom another computer, run this there first, "
                  "and open the same address:\n\n  ssh -N -L {2}:127.0.0.1:{2} {3}\n\nDo not share "
                  "the address: anyone who has it can change your files. Ctrl+C stops the lab.\n",
                  workspace.root.string(), address.url, address.port, remote::machine_name()));
}

ExitStatus run(const Arguments& arguments) {
  const std::optional<int> port = whole_number_in(arguments, "--port", 0, UINT16_MAX);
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

}  // namespace
}  // namespace labrun::serve_command
