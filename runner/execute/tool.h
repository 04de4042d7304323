// The CUDA toolkit's programs that labrun can use where they are installed: nvcc, ncu, nvdisasm.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace labrun {

// On the PATH, or else in $CUDA_HOME/bin, or else beside the toolkit that labrun runs with. An nvcc
// that lacks parts of its toolkit is passed over.
std::optional<std::filesystem::path> find_tool(const std::string& name);

struct ToolRun {
  bool succeeded = false;
  std::string output;  // Standard output and standard error together.
};

// A temporary folder to run tools in, removed with all that they leave there.
class TemporaryFolder {
 public:
  explicit TemporaryFolder(
      const std::filesystem::path& parent = std::filesystem::temp_directory_path());
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  const std::filesystem::path& folder() const { return folder_; }

  // No shell sees the words. It runs in this folder, unless another is given. Throws Error if the
  // tool cannot be started.
  ToolRun run(const std::filesystem::path& tool, std::vector<std::string> words,
              const std::filesystem::path& elsewhere = {}) const;

 private:
  std::filesystem::path folder_;
};

}  // namespace labrun
