#include "gpu/gpu_lock.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <cerrno>
#include <chrono>
#include <thread>

namespace labrun::gpu {

std::filesystem::path lock_file_for(const std::string& gpu_uuid) {
  return "/tmp/labrun-gpu-" + gpu_uuid + ".lock";
}

GpuLock::GpuLock(const std::filesystem::path& file, double most_seconds, Holders holders) {
  constexpr int flags = O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC;
  constexpr mode_t readable_by_all = 0444;
  // In /tmp, Linux refuses O_CREAT on another user's file, so that one is opened without it.
  file_ = Descriptor(open(file.c_str(), flags | O_CREAT | O_EXCL, readable_by_all));
  if (file_.number() >= 0) {
    fchmod(file_.number(), readable_by_all);
  } else {
    file_ = Descriptor(open(file.c_str(), flags));
  }

  // With no file to lock, work goes ahead: timing still notices a GPU that is busy.
  const int operation = (holders == Holders::one ? LOCK_EX : LOCK_SH) | LOCK_NB;
  const auto start = std::chrono::steady_clock::now();
  while (!timed_out_ && flock(file_.number(), operation) != 0 && errno == EWOULDBLOCK) {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
    timed_out_ =
        std::chrono::steady_clock::now() - start > std::chrono::duration<double>(most_seconds);
  }
}

}  // namespace labrun::gpu
