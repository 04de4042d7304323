// The real compiler, and the tools beside it that read what it builds.
#pragma once

#include <filesystem>
#include <vector>

namespace labrun::native {

struct Toolchain {
  std::filesystem::path nvcc;
  std::filesystem::path nm;
  std::filesystem::path addr2line;
  std::filesystem::path toolkit_folder;               // Above the real nvcc's bin.
  std::vector<std::filesystem::path> header_folders;  // Those of nvcc and of g++.
  bool has_static_cpp_library = false;

  // Whether a file belongs to the toolkit or the system, and so is not the user's own.
  bool provides(const std::filesystem::path& file) const;
};

// Throws an Error that names what is missing, and how to get it.
Toolchain find_toolchain();

// Downloads one for find_toolchain to find, and returns its folder.
std::filesystem::path fetch_toolchain();

}  // namespace labrun::native
