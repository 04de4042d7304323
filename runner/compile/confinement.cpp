#include "compile/confinement.h"

#include <fcntl.h>
#include <pthread.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <cstdint>
#include <cstring>
#include <exception>

#include "compile/toolkit.h"
#include "support/error.h"

namespace labrun {
namespace {

// NVRTC recurses deeply on long expressions. It enlarges the main thread's stack, but no other.
constexpr std::size_t compiler_stack_bytes = std::size_t{64} << 20;

// Landlock's interface, which is the same on every architecture. It is spelled out because the
// headers of a system with glibc 2.28 lack it, and what is built there also runs on new kernels.
namespace landlock {
constexpr long create_ruleset = 444;
constexpr long add_rule = 445;
constexpr long restrict_self = 446;
constexpr int ask_for_version = 1;
constexpr int path_beneath = 1;
constexpr std::uint64_t read_file = 0b100;
constexpr std::uint64_t make_read_write_and_remove_files = 0b1'0010'0110;
constexpr std::uint64_t read_files_and_folders = 0b1100;
constexpr std::uint64_t all_rights_of_version_1 = (1U << 13U) - 1;
struct [[gnu::packed]] PathRule {
  std::uint64_t allowed;
  std::int32_t folder;
};
}  // namespace landlock

bool allow(int ruleset, const std::filesystem::path& path, std::uint64_t rights) {
  if (path.empty()) {
    return true;
  }
  const landlock::PathRule rule{rights, open(path.c_str(), O_PATH | O_CLOEXEC)};
  const bool added = syscall(landlock::add_rule, ruleset, landlock::path_beneath, &rule, 0) == 0;
  close(rule.folder);
  return added;
}

struct Job {
  const std::function<void()>& work;
  const ExtraAccess& extra;
  std::exception_ptr failure;
};

void* run_job(void* argument) {
  Job& job = *static_cast<Job*>(argument);
  try {
    if (can_confine() && !confine_to_toolkit(job.extra)) {
      throw Error("cannot confine the compiler: {}", std::strerror(errno));
    }
    job.work();
  } catch (...) {
    job.failure = std::current_exception();
  }
  return nullptr;
}

}  // namespace

bool can_confine() {
  return syscall(landlock::create_ruleset, nullptr, 0, landlock::ask_for_version) >= 1;
}

bool confine_to_toolkit(const ExtraAccess& extra) {
  load_nvrtc_builtins();
  const std::uint64_t denied = landlock::all_rights_of_version_1;
  const auto ruleset =
      static_cast<int>(syscall(landlock::create_ruleset, &denied, sizeof denied, 0));
  if (ruleset < 0) {
    return false;
  }
  // A precompiled header that has just been removed is only slower to do without.
  allow(ruleset, extra.readable_file, landlock::read_file);
  allow(ruleset, extra.writable_folder, landlock::make_read_write_and_remove_files);
  bool confined = true;
  for (const std::filesystem::path& folder : toolkit_include_folders()) {
    confined = confined && allow(ruleset, folder, landlock::read_files_and_folders);
  }
  confined = confined && prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
             syscall(landlock::restrict_self, ruleset, 0) == 0;
  close(ruleset);
  return confined;
}

void run_confined(const std::function<void()>& work, const ExtraAccess& extra) {
  Job job{work, extra};
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, compiler_stack_bytes);
  pthread_t thread{};
  const int failure = pthread_create(&thread, &attributes, run_job, &job);
  pthread_attr_destroy(&attributes);
  if (failure != 0) {
    throw Error("cannot start the compiler's thread: {}", std::strerror(failure));
  }
  pthread_join(thread, nullptr);
  if (job.failure) {
    std::rethrow_exception(job.failure);
  }
}

}  // namespace labrun
