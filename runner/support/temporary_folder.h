// A folder that lasts as long as an object does, and running another program in it.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace labrun {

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
