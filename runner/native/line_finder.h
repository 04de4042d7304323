// Finds the user's line that native code is at, from its stack and its debug information.
#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>

#include "model/finding.h"
#include "native/source_files.h"

namespace labrun::native {

class LineFinder {
 public:
  // Starts addr2line, which ends when this process does.
  LineFinder(const Toolchain& tools, std::filesystem::path library, SourceFiles& files);

  // The innermost of the user's lines on this thread's stack. `is_kernel` is asked about the start
  // of each function: nvcc gives a kernel a host function of its own, which is no place of a call.
  SourceLine where(const std::function<bool(std::uintptr_t)>& is_kernel);

 private:
  std::optional<SourceLine> look_up(std::uintptr_t instruction);

  std::filesystem::path library_;
  SourceFiles& files_;
  std::FILE* questions_ = nullptr;
  std::FILE* answers_ = nullptr;
  std::map<std::uintptr_t, std::optional<SourceLine>> known_;
};

}  // namespace labrun::native
