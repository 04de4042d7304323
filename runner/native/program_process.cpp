#include "native/program_process.h"

#include <dlfcn.h>
#include <ucontext.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>

#include "native/program_runtime.h"
#include "native/stand_ins/forwarding.h"
#include "support/error.h"

namespace labrun::native {
namespace {

// Calls and signals arrive with nothing to find it by. It is never destroyed, since the program's
// destructors and other threads may use it to the very end.
ProgramRuntime* the_runtime = nullptr;
pid_t the_process = 0;

void on_bad_access(int signal, siginfo_t* details, void* context) {
  const mcontext_t& machine = static_cast<ucontext_t*>(context)->uc_mcontext;
#ifdef __x86_64__
  const std::span registers(reinterpret_cast<const Address*>(machine.gregs), REG_RIP);
  const bool reads = (machine.gregs[REG_ERR] & 2) == 0;
#else
  const std::span registers(reinterpret_cast<const Address*>(machine.regs),
                            std::size(machine.regs));
  const bool reads = true;  // Only a race with work that writes is seen.
#endif
  if (!the_runtime->on_bad_access(reinterpret_cast<Address>(details->si_addr), reads, registers)) {
    die_of(signal);
  }
}

void on_interrupt(int signal) {
  if (!the_runtime->interrupt()) {
    die_of(signal);
  }
}

void catch_signals() {
  constexpr std::size_t stack_bytes = 1 << 20;  // The program may have used up its own.
  const stack_t stack{.ss_sp = new std::byte[stack_bytes], .ss_size = stack_bytes};
  sigaltstack(&stack, nullptr);
  struct sigaction action {};
  action.sa_sigaction = on_bad_access;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  sigaction(SIGSEGV, &action, nullptr);
  sigaction(SIGBUS, &action, nullptr);
  std::signal(SIGINT, on_interrupt);
}

}  // namespace

void become_simulated_program(const SimulatedProgram& built, const RunRequest& request,
                              const Toolchain& tools, std::vector<char*> words,
                              RunOutcome& outcome) {
  // exit() leaves these as they are.
  SourceFiles files(
      built.device_code.empty() ? request.files.front() : built.device_code.front().file, tools,
      built.library.parent_path());
  RunLog log(files, outcome);
  std::optional<LineFinder> lines;
  void* library = nullptr;
  try {
    the_runtime = new ProgramRuntime(built, request.profiles, files,
                                     lines.emplace(tools, built.library, files), log);
    the_process = getpid();
    catch_signals();
    // It is registered before the program's own, so it runs after them.
    std::atexit([] { getpid() == the_process ? the_runtime->finish() : void(); });
    library = dlopen(built.library.c_str(), RTLD_NOW);
    if (library == nullptr) {
      throw Error("the program cannot be loaded: {}", dlerror());
    }
  } catch (const Error& failure) {
    log.give_up(failure.what(), {});
  }
  const auto call_main =
      reinterpret_cast<int (*)(void*, int, char**, char**)>(dlsym(library, "labrun_call_main"));
  std::exit(
      call_main(dlsym(library, "main"), static_cast<int>(words.size() - 1), words.data(), environ));
}

}  // namespace labrun::native

extern "C" std::uint64_t labrun_call(const char* name, const LabrunArgument* arguments,
                                     std::size_t count) {
  labrun::sim::ExternalCall call{name};
  for (const LabrunArgument& argument : std::span(arguments, count)) {
    const auto* const first = static_cast<const std::byte*>(argument.bytes);
    call.arguments.emplace_back(first, first + argument.size);
  }
  return labrun::native::the_runtime->call(call);
}
