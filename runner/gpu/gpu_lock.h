// Lets one labrun process at a time work on a GPU, so that none disturbs another's timing.
#pragma once

#include <filesystem>
#include <string>

#include "support/descriptor.h"

namespace labrun::gpu {

// The same file for every user, whatever their TMPDIR.
std::filesystem::path lock_file_for(const std::string& gpu_uuid);

inline constexpr double usual_wait_seconds = 120;

enum class Holders { one, many };

// The lock goes when the process does, however that ends.
class GpuLock {
 public:
  GpuLock(const std::filesystem::path& file, double most_seconds, Holders holders = Holders::one);

  // Whether another process still held the lock when the wait ran out.
  bool timed_out() const { return timed_out_; }

 private:
  Descriptor file_;
  bool timed_out_ = false;
};

}  // namespace labrun::gpu
