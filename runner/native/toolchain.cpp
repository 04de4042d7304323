#include "native/toolchain.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "compile/toolkit.h"
#include "execute/conda_download.h"
#include "execute/tool.h"
#include "support/error.h"
#include "support/files.h"
#include "support/lines.h"
#include "support/user_cache.h"
#include "workspace/lookup.h"

namespace labrun::native {
namespace {

namespace fs = std::filesystem;

fs::path fetched_folder() {
  return cache_folder().empty() ? fs::path() : cache_folder() / "nvcc";
}

// It is written last, so a download that was cut short is never used.
fs::path mark_of_whole_download() {
  return fetched_folder() / "complete";
}

std::string search_path() {
  const char* const path = std::getenv("PATH");
  return path == nullptr ? "" : path;
}

fs::path required_tool(const std::string& name) {
  // nvcc looks for g++ only on the PATH.
  const std::optional<fs::path> tool = find_tool(name);
  if (tool && (name != "g++" || search_path().find(tool->parent_path()) != std::string::npos)) {
    return *tool;
  }
  throw Error(
      "`labrun run` builds your program with NVIDIA's nvcc and with g++, and this machine has no "
      "{}. Run `labrun fetch-nvcc` to download them all, with no need for root. Or install the "
      "CUDA Toolkit and g++ yourself.",
      name);
}

// The compilers are asked, since the one on the PATH is often a script that starts the real one.
// nvcc names its own folder, and g++ lists each that it searches after a space. Folders that the
// user adds by a variable may hold the user's own kernels, so they are left out.
void find_folders(Toolchain& tools) {
  constexpr std::string_view here = "#$ _HERE_=";
  const ToolRun told = TemporaryFolder().run(
      "/usr/bin/env", {"-u", "CPATH", "-u", "CPLUS_INCLUDE_PATH", tools.nvcc, "-v", "-Xcompiler=-v",
                       "-E", "-x", "c++", "/dev/null"});
  for (const std::string_view line : lines_of(told.output)) {
    std::error_code ignored;
    if (line.starts_with(here)) {
      const fs::path real = fs::weakly_canonical(fs::path(line.substr(here.size())) / "nvcc");
      tools.toolkit_folder = real.parent_path().parent_path();
    } else if (line.starts_with(" /") && fs::is_directory(line.substr(1), ignored)) {
      tools.header_folders.emplace_back(line.substr(1));
    }
  }
}

}  // namespace

bool Toolchain::provides(const fs::path& file) const {
  return std::ranges::any_of(header_folders,
                             [&](const fs::path& folder) { return lies_under(file, folder); });
}

Toolchain find_toolchain() {
  if (!fetched_folder().empty() && fs::exists(mark_of_whole_download())) {
    setenv("PATH", fmt::format("{}/bin:{}", fetched_folder().string(), search_path()).c_str(), 1);
  }
  const ToolRun archive =
      TemporaryFolder().run(required_tool("g++"), {"-print-file-name=libstdc++.a"});
  Toolchain tools{required_tool("nvcc"), required_tool("nm"), required_tool("addr2line")};
  tools.has_static_cpp_library = archive.output.starts_with('/');
  find_folders(tools);
  return tools;
}

fs::path fetch_toolchain() {
  fs::path folder = fetched_folder();
  if (folder.empty()) {
    throw Error("there is no home folder to keep nvcc in. Set HOME, and try again.");
  }
  fs::remove_all(folder);
  fs::create_directories(folder.parent_path());
  download_packages("nvcc", TemporaryFolder(folder.parent_path()), folder,
                    {"cuda-nvcc", "cuda-cudart-dev", "cuda-cccl", "cuda-profiler-api",
                     "cuda-nvtx-dev", "libcurand-dev", "gxx", "binutils"});
  // Only its headers are needed, and the library is as large as all the rest.
  const TemporaryFolder scratch(folder.parent_path());
  const fs::path blas = scratch.folder() / "environment";
  download_packages("nvcc", scratch, blas, {"--no-deps", "libcublas-dev"});
  for (const fs::path& target : fs::directory_iterator(blas / "targets")) {
    fs::copy(target / "include", folder / "targets" / target.filename() / "include",
             fs::copy_options::recursive);
  }
  write_file(mark_of_whole_download(), "");
  return folder;
}

}  // namespace labrun::native
