// Where handed-in files are kept: on disk, by the hash of their contents.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace labrun::grading {

class SourceStore {
 public:
  explicit SourceStore(std::filesystem::path folder) : folder_(std::move(folder)) {}

  // Returns the hash.
  std::string put(std::string_view bytes) const;
  // Throws Error if the file is no longer what was put there.
  std::string get(const std::string& hash) const;

  // An empty folder, until the next call with this name.
  std::filesystem::path scratch(const std::string& name) const;

 private:
  std::filesystem::path folder_;
};

// Writes the file unless it holds exactly this already.
void keep_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace labrun::grading
