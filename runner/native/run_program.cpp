#include "native/run_program.h"

#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <functional>

#include "execute/card_queries.h"
#include "native/program_process.h"
#include "support/error.h"
#include "support/files.h"
#include "support/wording.h"

namespace labrun::native {
namespace {

namespace fs = std::filesystem;

constexpr int status_for_findings = 1;
constexpr int status_if_not_run = 2;
constexpr int status_before_signals = 128;  // As a shell reports a death by a signal.

constexpr std::array passed_signals{SIGINT, SIGTERM, SIGHUP};
volatile std::sig_atomic_t running_child = 0;

// nvcc hands its arguments on through a shell, which would act on these.
void require_plain(const std::string& text, const char* special, std::string_view remedy) {
  if (const std::size_t at = text.find_first_of(special); at != std::string::npos) {
    throw Error("nvcc cannot take the {} in {}. {}", text[at], text, remedy);
  }
}

void check_files(const RunRequest& request) {
  for (const auto* paths : {&request.files, &request.include_folders}) {
    for (const std::string& path : *paths) {
      require_plain(fs::absolute(path), "$`\"\\", "Rename that file or folder.");
    }
  }
  for (const std::string& macro : request.macros) {
    require_plain(macro, "$`", "Put a #define in the file instead.");
  }
  constexpr std::array endings{".cu", ".cpp", ".cc", ".cxx", ".c"};
  for (const std::string& file : request.files) {
    if (std::ranges::count(endings, fs::path(file).extension()) == 0) {
      throw Error(
          "{} is not a .cu, .cpp or .c file. Arguments for your program go after --, as in "
          "`labrun run saxpy.cu -- 1000`.",
          file);
    }
    if (!fs::is_regular_file(file)) {
      throw Error("there is no file {}.", file);
    }
    if (read_file(file).find('\0') != std::string::npos) {
      throw Error("{} seems to be saved as UTF-16, which nvcc cannot read. Save it as UTF-8.",
                  file);
    }
  }
}

// Runs `become` in a child process, and returns its status as waitpid gives it.
int wait_for(const std::function<void()>& become) {
  std::fflush(nullptr);
  const pid_t child = fork();
  if (child < 0) {
    throw Error("cannot start the program: {}", std::strerror(errno));
  }
  if (child == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    become();
    _exit(status_if_not_run);
  }
  running_child = child;
  for (const int signal : passed_signals) {
    std::signal(signal, [](int caught) { kill(running_child, caught); });
  }
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  return status;
}

int exit_status_for(int status) {
  if (WIFEXITED(status)) {
    return WEXITSTATUS(status);
  }
  if (const int signal = WTERMSIG(status);
      signal != SIGPIPE && std::ranges::count(passed_signals, signal) == 0) {
    say_aside(fmt::format("the program was ended by a signal: {}.{}", strsignal(signal),
                          signal == SIGKILL ? " The machine may have run out of memory." : ""));
  }
  return status_before_signals + WTERMSIG(status);
}

int run_on_simulator(const SimulatedProgram& built, const RunRequest& request,
                     const Toolchain& tools, const std::vector<char*>& words) {
  RunOutcome& outcome = *new (mmap(nullptr, sizeof(RunOutcome), PROT_READ | PROT_WRITE,
                                   MAP_SHARED | MAP_ANONYMOUS, -1, 0)) RunOutcome;
  const int status = exit_status_for(
      wait_for([&] { become_simulated_program(built, request, tools, words, outcome); }));
  if (outcome.errors > 0) {
    say_aside(fmt::format("found {}.", counted(outcome.errors.load(), "error")));
  }
  if (outcome.gave_up) {
    return status_if_not_run;
  }
  return status == 0 && outcome.errors > 0 ? status_for_findings : status;
}

}  // namespace

int run_program(const RunRequest& request) {
  check_files(request);
  if (request.profiles && request.backend == Backend::gpu) {
    throw Error("--profile shows the simulator's counts, so leave out --backend gpu.");
  }
  const Toolchain tools = find_toolchain();
  // Programs look for their data beside themselves.
  std::vector<std::string> texts{fs::path(request.files.front()).replace_extension()};
  texts.insert(texts.end(), request.arguments.begin(), request.arguments.end());
  std::vector<char*> words(texts.size() + 1);
  std::ranges::transform(texts, words.begin(), [](std::string& text) { return text.data(); });

  const TemporaryFolder folder;
  std::optional<Tour> gpu;
  if (request.backend == Backend::gpu) {
    gpu = tour_card(Backend::gpu);
  } else {
    const SimulatedProgram built = build_for_simulator(request, tools, folder);
    if (!request.backend && !request.profiles && !built.not_offered.empty()) {
      gpu = tour_card(std::nullopt);
    }
    if (!gpu || !gpu->no_gpu.empty()) {
      return run_on_simulator(built, request, tools, words);
    }
    say_aside(fmt::format("the simulator lacks `{}`, so this runs on the GPU, with no checks.",
                          *built.not_offered.begin()));
  }
  const fs::path program = build_for_gpu(request, tools, folder, gpu->device.architecture());
  return exit_status_for(wait_for([&] { execv(program.c_str(), words.data()); }));
}

}  // namespace labrun::native
