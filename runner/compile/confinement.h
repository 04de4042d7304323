// Keeps NVRTC from reading any file but the toolkit's headers, with the kernel's Landlock.
#pragma once

#include <filesystem>
#include <functional>

namespace labrun {

// Whether this kernel has Landlock, and lets this process use it.
bool can_confine();

// What a compile may touch besides the toolkit's headers. Either may be empty.
struct ExtraAccess {
  std::filesystem::path readable_file;
  std::filesystem::path writable_folder;  // One that is empty, and is removed afterwards.
};

// From now on the calling thread, and whatever it starts, can open no file except to read a header
// of the toolkit. Files that are already open stay usable. Returns false if it cannot confine.
bool confine_to_toolkit(const ExtraAccess& extra = {});

// Runs `work` on a new thread, confined if that is possible, and waits for it. The caller's thread
// stays free. An exception passes through.
void run_confined(const std::function<void()>& work, const ExtraAccess& extra = {});

}  // namespace labrun
