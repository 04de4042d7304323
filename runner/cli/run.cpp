// labrun run: builds a whole CUDA program and runs it, with its kernels checked on the simulator.
// labrun fetch-nvcc: gets the compiler that it needs.
#include <fmt/core.h>

#include "cli/command.h"
#include "cli/context.h"
#include "cli/options.h"
#include "native/run_program.h"
#include "native/toolchain.h"

namespace labrun {
namespace {
namespace run_command {

ExitStatus run(const Arguments& arguments) {
  return ExitStatus{native::run_program({.files = arguments.all("FILE"),
                                         .include_folders = arguments.all("-I"),
                                         .macros = arguments.all("-D"),
                                         .arguments = arguments.all("--"),
                                         .backend = backend_in(arguments),
                                         .profiles = arguments.has("--profile")})};
}

const Registration registration(
    {.name = "run",
     .group = Group::practice,
     .summary = "Run a whole CUDA program, with its kernels checked; its arguments go after --",
     .options =
         {{.name = "FILE",
           .help = "The program's .cu files, and any .cpp or .c files",
           .required = true,
           .repeats = true},
          {.name = "-I", .value = "DIR", .help = "Look for headers here too", .repeats = true},
          {.name = "-D", .value = "NAME[=VALUE]", .help = "Define a macro", .repeats = true},
          {.name = "--backend",
           .value = "auto|gpu|sim",
           .help = "With gpu, only build it and run it there. auto prefers the simulator",
           .choices = backend_option().choices},
          {.name = "--profile", .help = "Also show what each line of the kernels costs"}},
     .run = run,
     .passes_on_words = true});

ExitStatus fetch(const Arguments&) {
  say("Downloading nvcc and g++ (about 450 MB). This can take some minutes.");
  say(fmt::format("Done. `labrun run` now uses those in {}.", native::fetch_toolchain().string()));
  return ExitStatus::success;
}

const Registration fetching({.name = "fetch-nvcc",
                             .group = Group::setting_up,
                             .summary = "Download the compilers that `labrun run` needs",
                             .run = fetch});

}  // namespace run_command
}  // namespace
}  // namespace labrun
