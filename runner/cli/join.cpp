// labrun join and labrun leave: whether a workspace's speeds come from a GPU elsewhere.
#include <fmt/core.h>

#include "cli/context.h"
#include "cli/progress.h"
#include "remote/http_side.h"
#include "remote/joining.h"
#include "remote/standards.h"
#include "support/lines.h"

namespace labrun::join_command {
namespace {

Workspace workspace_to_join() {
  if (const std::optional<Workspace> workspace = workspace_above(std::filesystem::current_path())) {
    return *workspace;
  }
  throw Error(
      "you are not in a workspace. Make one with `labrun init ~/cuda`, go into it, and try again.");
}

remote::Address address_asked(const Arguments& arguments) {
  const std::string command(trimmed(arguments.value("--command").value_or("")));
  if (arguments.has("LINK") && arguments.has("--command")) {
    throw Error("give a link or --command, not both. A command of several words needs quotes.");
  }
  return command.empty() ? remote::address_in(arguments.value("LINK").value_or(""))
                         : remote::Address{.name = "the far side", .command = command};
}

void describe_joining(const remote::Address& address, const remote::Answer& greeting) {
  say(fmt::format("Joined {}{}.", address.name,
                  greeting.student.empty() ? "" : " as " + greeting.student));
  if (!greeting.card) {
    say("It has no worker connected just now, so speeds will have to wait for one.");
  } else if (greeting.card->no_gpu.empty()) {
    say(fmt::format("`labrun check` now gets your speeds from its {}.",
                    greeting.card->device.name));
  } else {
    say(fmt::format("It uses no GPU ({}), so it judges on the simulator and measures no speeds.",
                    greeting.card->no_gpu));
  }
  if (!greeting.remark.empty()) {
    say(greeting.remark);
  }
  if (const auto link = remote::class_link_in(address.link);
      link && link->scheme == "http" && !link->is_loopback()) {
    say("This link is not encrypted, so others on the network could read your files and your "
        "link.");
  }
}

ExitStatus run_join(const Arguments& arguments) {
  remote::Address address = address_asked(arguments);
  const Workspace workspace = workspace_to_join();
  const Course course = open_course(arguments);
  remote::Request request = remote::request_for(remote::Ask::greeting, course);
  request.standards = remote::standards_of(course);
  const remote::Answer greeting =
      remote::far_side_at(address)->insist(request, Progress(address.name, "connecting").steps());
  if (arguments.has("--command") && !greeting.machine.empty()) {
    address.name = greeting.machine;
  }
  remote::join(workspace, address);
  describe_joining(address, greeting);
  return ExitStatus::success;
}

ExitStatus run_leave(const Arguments& /*arguments*/) {
  const std::optional<std::string> name = remote::leave(workspace_to_join());
  say(name ? fmt::format("Left {}. Checks now run on this machine alone.", *name)
           : "This workspace had not joined anything.");
  return ExitStatus::success;
}

const Registration join_registration(
    {.name = "join",
     .group = Group::setting_up,
     .summary = "Get this workspace's speeds from a GPU elsewhere",
     .options = {{.name = "LINK", .help = "The link from your instructor, or ssh://[USER@]HOST"},
                 {.name = "--command",
                  .value = "COMMAND",
                  .help = "One that starts labrun somewhere, such as 'srun --gpus=1 labrun'"}},
     .run = run_join});

const Registration leave_registration({.name = "leave",
                                       .group = Group::setting_up,
                                       .summary = "Stop using the GPU that this workspace joined",
                                       .run = run_leave});

}  // namespace
}  // namespace labrun::join_command
