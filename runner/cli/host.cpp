// labrun host: one GPU for a whole class.
#include "classroom/host.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdint>
#include <cstdio>

#include "classroom/class_list.h"
#include "cli/context.h"
#include "cli/options.h"
#include "remote/http_side.h"
#include "report/text.h"
#include "support/lines.h"
#include "support/wording.h"

namespace labrun::host_command {
namespace {

constexpr unsigned most_host_jobs = 128;

classroom::HostOptions host_options_in(const Arguments& arguments) {
  if (arguments.has("--roster") && arguments.has("--students")) {
    throw Error("give --roster or --students, not both.");
  }
  if (arguments.has("--jobs") && arguments.has("--worker")) {
    throw Error("with --worker, each command takes one file at a time. Repeat it for more.");
  }
  classroom::HostOptions options{
      .state = arguments.value("--state").value_or(""),
      .listen = arguments.value("--listen").value_or(classroom::HostOptions().listen),
      .port = whole_number_in(arguments, "--port", 0, UINT16_MAX),
      .url = arguments.value("--url"),
      .backend = backend_in(arguments),
      .commands = arguments.all("--worker"),
      .local_workers = whole_number_in(arguments, "--jobs", 1, most_host_jobs)};
  if (options.state.empty() || options.listen.empty() ||
      std::ranges::count(options.commands, "", trimmed) > 0) {
    throw Error("--state, --listen and --worker each need a value that is not empty.");
  }
  if (options.url && !options.url->empty() && !remote::class_link_in(*options.url)) {
    throw Error("--url takes the address that students will use, such as https://gpu.example.edu.");
  }
  if (const auto count = whole_number_in(arguments, "--students", 1, classroom::most_students)) {
    options.list.people = classroom::numbered_students(*count);
  } else if (const std::optional<std::string> roster = arguments.value("--roster")) {
    options.list.people = classroom::read_class_list(*roster);
  }
  for (const std::string& id : arguments.all("--renamed")) {
    options.list.renamed.insert(id);
  }
  return options;
}

// A link is shown only to a person at a terminal, and never to a log.
void announce_host(const classroom::HostSummary& summary) {
  show(fmt::format("The class is at {} (listening on {}).\n", summary.address, summary.listening));
  if (summary.uses_machine_name) {
    say("Open that address on a student's computer. If it does not know this machine's name, start "
        "the host again with --url and a full name or an IP address.");
  }
  say(summary.workers);
  show("\n");
  if (const std::vector<std::string>& changes = summary.enrolment.changes; !changes.empty()) {
    say(fmt::format("The roster changes {}. For example, {}.", counted(changes.size(), "name"),
                    changes.front()));
  }
  if (const std::vector<std::string>& names = summary.enrolment.namesakes; !names.empty()) {
    say(fmt::format(
        "There is now a second account with the name of {}. labrun could not tell that the earlier "
        "one is theirs. If it is, let them keep the earlier link, and revoke the new one.",
        listed(names, "and")));
  }
  if (summary.students == 0) {
    say("This class has no students yet. Add them with --roster or --students, or on your page. If "
        "you meant a class that you have already, check the folder after --state.");
    show("\n");
  } else {
    show(fmt::format("{}, {} of them new. Send each their own link from\n\n  {}\n\n",
                     counted(summary.students, "student"), summary.enrolment.added,
                     summary.links_file.string()));
  }
  show(fmt::format("The link to your own page is in\n\n  {}\n{}\nCtrl+C stops the host.\n",
                   summary.instructor_file.string(),
                   isatty(STDOUT_FILENO) != 0 ? "  " + summary.instructor_link + "\n" : ""));
}

ExitStatus host_class(const Arguments& arguments) {
  const classroom::HostOptions options = host_options_in(arguments);
  classroom::run_host(open_course(arguments), options,
                      {.started = announce_host, .log = [](const std::string& event) {
                         std::fputs((printable(event) + "\n").c_str(), stderr);
                       }});
}

const Registration host_registration(
    {.name = "host",
     .group = Group::teaching,
     .summary = "Share a GPU with a class: a link for each student, a queue and the browser lab",
     .options = {{.name = "--state",
                  .value = "DIR",
                  .help = "Where the accounts and the students' work are kept; it may be new",
                  .required = true},
                 {.name = "--roster",
                  .value = "FILE",
                  .help = "A Canvas gradebook, a Moodle worksheet, or a list of names"},
                 {.name = "--renamed",
                  .value = "ID",
                  .help = "This student's new name or address on the roster is really theirs",
                  .repeats = true},
                 {.name = "--students",
                  .value = "N",
                  .help = "Make so many accounts, with no roster"},
                 {.name = "--port", .value = "N", .help = "The port to listen on; 0 for any"},
                 {.name = "--listen",
                  .value = "ADDRESS",
                  .help = "By default 127.0.0.1, which only this machine can reach"},
                 {.name = "--url",
                  .value = "URL",
                  .help = "The address that links start with, behind a proxy; it is remembered"},
                 backend_option(),
                 {.name = "--worker",
                  .value = "COMMAND",
                  .help = "One that starts labrun elsewhere, such as 'ssh gpu2 labrun'",
                  .repeats = true},
                 {.name = "--jobs", .value = "N", .help = "Files at once on this machine"}},
     .run = host_class});

}  // namespace
}  // namespace labrun::host_command
