#include "compile/confinement.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <linux/landlock.h>
#include <pthread.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cstring>
#include <exception>

#include "compile/toolkit.h"
#include "support/error.h"

namespace labrun {
namespace {

// NVRTC recurses deeply on long expressions. It enlarges the main thread's stack, but no other.
constexpr std::size_t compiler_stack_bytes = std::size_t{64} << 20;

bool allow_reading(int ruleset, const std::filesystem::path& folder) {
  const landlock_path_beneath_attr rule{
      .allowed_access = LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR,
      .parent_fd = open(folder.c_str(), O_PATH | O_CLOEXEC)};
  const bool added =
      syscall(SYS_landlock_add_rule, ruleset, LANDLOCK_RULE_PATH_BENEATH, &rule, 0) == 0;
  close(rule.parent_fd);
  return added;
}

struct Job {
  const std::function<void()>& work;
  std::exception_ptr failure;
};

void* run_job(void* argument) {
  Job& job = *static_cast<Job*>(argument);
  try {
    if (can_confine() && !confine_to_toolkit()) {
      throw Error(fmt::format("cannot confine the compiler: {}", std::strerror(errno)));
    }
    job.work();
  } catch (...) {
    job.failure = std::current_exception();
  }
  return nullptr;
}

}  // namespace

bool can_confine() {
  return syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION) >= 1;
}

bool confine_to_toolkit() {
  load_nvrtc_builtins();
  // Every right that the first version of Landlock knows.
  const landlock_ruleset_attr denied{.handled_access_fs = (LANDLOCK_ACCESS_FS_MAKE_SYM << 1U) - 1};
  const auto ruleset =
      static_cast<int>(syscall(SYS_landlock_create_ruleset, &denied, sizeof denied, 0));
  if (ruleset < 0) {
    return false;
  }
  bool confined = true;
  for (const std::filesystem::path& folder : toolkit_include_folders()) {
    confined = confined && allow_reading(ruleset, folder);
  }
  confined = confined && prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
             syscall(SYS_landlock_restrict_self, ruleset, 0) == 0;
  close(ruleset);
  return confined;
}

void run_confined(const std::function<void()>& work) {
  Job job{work};
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, compiler_stack_bytes);
  pthread_t thread{};
  const int failure = pthread_create(&thread, &attributes, run_job, &job);
  pthread_attr_destroy(&attributes);
  if (failure != 0) {
    throw Error(fmt::format("cannot start the compiler's thread: {}", std::strerror(failure)));
  }
  pthread_join(thread, nullptr);
  if (job.failure) {
    std::rethrow_exception(job.failure);
  }
}

}  // namespace labrun
