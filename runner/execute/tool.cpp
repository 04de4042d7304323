#include "execute/tool.h"

#include <unistd.h>

#include <cstdlib>
#include <vector>

#include "compile/toolkit.h"
#include "support/files.h"
#include "support/lines.h"

namespace labrun {

namespace {

// Some packages have nvcc without the compilers that it starts, or without CUDA's headers. Any
// other failure is worth showing to the user, so that nvcc counts as complete.
bool is_complete(const fs::path& nvcc) {
  const TemporaryFolder scratch;
  write_file(scratch.folder() / "empty.cu", "");
  const ToolRun trial = scratch.run(nvcc, {"-ptx", "empty.cu"});
  return trial.succeeded || (trial.output.find("cicc") == std::string::npos &&
                             trial.output.find("cuda_runtime.h") == std::string::npos);
}

}  // namespace

std::optional<fs::path> find_tool(const std::string& name) {
  const char* const path = std::getenv("PATH");
  const std::vector<std::string> entries = split(path == nullptr ? "" : path, ':');
  std::vector<fs::path> folders(entries.begin(), entries.end());
  if (const char* const home = std::getenv("CUDA_HOME")) {
    folders.push_back(fs::path(home) / "bin");
  }
  for (const fs::path& headers : toolkit_include_folders()) {
    folders.push_back(headers / "../../../bin");  // From targets/x86_64-linux/include.
    folders.push_back(headers / "../bin");
  }
  for (const fs::path& folder : folders) {
    // A relative entry would make a program of a file in a student's folder.
    std::error_code ignored;
    if (fs::path tool = folder / name; tool.is_absolute() && fs::is_regular_file(tool, ignored) &&
                                       access(tool.c_str(), X_OK) == 0 &&
                                       (name != "nvcc" || is_complete(tool))) {
      return tool;
    }
  }
  return std::nullopt;
}

}  // namespace labrun
