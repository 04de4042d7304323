#include "support/child.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <mutex>
#include <new>
#include <vector>

#include "support/phase_log.h"

namespace labrun {
namespace {

constexpr int out_of_memory_status = 86;

// Waits for killed children once they are gone, so that a long session leaves no zombies.
void reap_later(pid_t process) {
  static std::mutex mutex;
  static std::vector<pid_t> dying;
  const std::scoped_lock lock(mutex);
  dying.push_back(process);
  std::erase_if(dying, [](pid_t one) { return waitpid(one, nullptr, WNOHANG) != 0; });
}

void lower_limit(decltype(RLIMIT_CPU) resource, rlim_t soft, rlim_t hard) {
  const rlimit limit{soft, hard};
  setrlimit(resource, &limit);  // This fails only where the limit is lower already.
}

void detach(const Limits& limits) {
  for (const int signal : {SIGINT, SIGTERM, SIGSEGV, SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGXCPU}) {
    std::signal(signal, SIG_DFL);
  }
  // Whoever reads labrun's output must not be kept waiting by a child that still holds it open.
  const int nowhere = open("/dev/null", O_RDWR);
  dup2(nowhere, STDIN_FILENO);
  dup2(nowhere, STDOUT_FILENO);
  if (!logs_phases()) {
    dup2(nowhere, STDERR_FILENO);
  }
  lower_limit(RLIMIT_CORE, 0, 0);
  if (limits.cpu_seconds > 0) {
    lower_limit(RLIMIT_CPU, limits.cpu_seconds, limits.cpu_seconds + 1);
  }
  if (limits.memory_bytes > 0) {
    lower_limit(RLIMIT_DATA, limits.memory_bytes, limits.memory_bytes);
  }
}

// The program's name. If the dynamic loader was run by hand, as an autograder does, then
// /proc/self/exe is the loader, and its own words come first.
std::vector<std::string> words_that_start_labrun() {
  std::vector<std::string> words;
  std::ifstream command_line("/proc/self/cmdline");
  for (std::string word; std::getline(command_line, word, '\0');) {
    if (words.emplace_back(word) == program_invocation_name) {
      return words;
    }
  }
  return {program_invocation_name};
}

// Nothing may unwind past this, into the copy of the parent's stack.
[[noreturn]] void work(Channel& channel, const std::function<void(Channel&)>& job) {
  try {
    try {
      job(channel);
    } catch (const std::bad_alloc&) {
      _exit(out_of_memory_status);
    } catch (const std::exception& error) {
      channel.send_error(error);
    }
    // Closing with messages unread could reset the connection before the answer has been read.
    channel.drain();
  } catch (...) {
    _exit(1);
  }
  _exit(0);
}

}  // namespace

int spawn(pid_t& process, const char* program, std::vector<std::string> words,
          std::initializer_list<int> streams) {
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int standard = 0; const int stream : streams) {
    posix_spawn_file_actions_adddup2(&actions, stream, standard++);
  }
  // A server's threads block the signals that would stop the program.
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
  const int failure =
      posix_spawn(&process, program, &actions, &attributes, pointers.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return failure;
}

Child::Child(std::string role, Limits limits, const std::function<void(Channel&)>& job)
    : role_(std::move(role)), limits_(limits) {
  auto [ours, theirs] = Channel::connect();
  const pid_t parent = getpid();
  std::fflush(nullptr);  // Or the child would inherit text that is waiting to be written.
  process_ = fork();
  if (process_ < 0) {
    throw Error("cannot start {}: {}", role_, std::strerror(errno));
  }
  if (process_ == 0) {
    ours = Channel();
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent) {
      _exit(1);
    }
    detach(limits);
    work(theirs, job);
  }
  channel_ = std::move(ours);
}

// The channel is the new run's standard input, and the lifeline its standard output.
Child::Child(std::string role, std::vector<std::string> words) : role_(std::move(role)) {
  auto [ours, theirs] = Channel::connect();
  std::array<int, 2> ends{-1, -1};
  int failure = pipe2(ends.data(), O_CLOEXEC) == 0 ? 0 : errno;
  const Descriptor their_lifeline(ends[0]);
  lifeline_ = Descriptor(ends[1]);

  const std::vector<std::string> start = words_that_start_labrun();
  words.insert(words.begin(), start.begin(), start.end());
  if (failure == 0) {
    failure =
        spawn(process_, "/proc/self/exe", words, {theirs.descriptor(), their_lifeline.number()});
  }
  if (failure != 0) {
    throw Error("cannot start {}: {}", role_, std::strerror(failure));
  }
  channel_ = std::move(ours);
}

void Child::work_for_owner(const std::function<void(Channel&)>& job) {
  // A library of the owner's may have left its files and sockets open across the exec.
  using Entries = std::filesystem::directory_iterator;
  for (const auto& entry : std::vector(Entries("/proc/self/fd"), Entries())) {
    if (const int inherited = std::stoi(entry.path().filename()); inherited > STDERR_FILENO) {
      close(inherited);
    }
  }
  Channel owner(Descriptor(fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1)));
  // PR_SET_PDEATHSIG would fire when the thread that started this one ends, not its process.
  const int lifeline = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  fcntl(lifeline, F_SETOWN, getpid());
  fcntl(lifeline, F_SETSIG, SIGKILL);
  fcntl(lifeline, F_SETFL, O_ASYNC);

  std::signal(SIGCHLD, SIG_DFL);
  prctl(PR_SET_NAME, program_invocation_short_name);
  detach({});
  work(owner, job);
}

Child::~Child() {
  if (process_ > 0) {
    kill(process_, SIGKILL);
    reap_later(process_);
  }
}

ChildLost Child::explain(const NoAnswer& no_answer, double seconds) {
  if (no_answer.late || process_ == 0) {
    return {fmt::format("{} gave no answer in {:.0f} seconds. If this machine is busy, try again "
                        "when it is quieter.",
                        role_, seconds),
            Loss::late};
  }
  int status = 0;
  rusage usage{};
  while (wait4(process_, &status, 0, &usage) < 0 && errno == EINTR) {
  }
  process_ = 0;

  const int signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  const auto cpu_seconds = usage.ru_utime.tv_sec + usage.ru_stime.tv_sec;
  if (signal == SIGXCPU || (limits_.cpu_seconds > 0 && cpu_seconds >= limits_.cpu_seconds)) {
    return {fmt::format("{} ran out of processor time", role_), Loss::out_of_time};
  }
  // Libraries seldom survive a refused allocation, so a crash near the limit is put down to it.
  const auto peak_bytes = static_cast<std::size_t>(usage.ru_maxrss) * 1024;
  if ((WIFEXITED(status) && WEXITSTATUS(status) == out_of_memory_status) ||
      (limits_.memory_bytes > 0 && peak_bytes > limits_.memory_bytes / 2)) {
    return {fmt::format("{} ran out of memory", role_), Loss::out_of_memory};
  }
  if (signal == SIGKILL) {
    return {fmt::format("{} was killed, perhaps because this machine ran out of memory", role_),
            Loss::killed};
  }
  const std::string cause =
      signal != 0 ? strsignal(signal) : fmt::format("exit status {}", WEXITSTATUS(status));
  return {fmt::format("{} crashed ({}). That is a fault in labrun and not in your file: please "
                      "report it, with the file.",
                      role_, cause),
          Loss::crashed};
}

}  // namespace labrun
