// A WriteLog: the hashes of every file and cell that labrun has written for a class, by which it
// tells its own from a person's.
#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <string_view>

namespace labrun::grading {

// A hash is saved before what it stands for, so a crash never makes labrun's own work look foreign.
class WriteLog {
 public:
  explicit WriteLog(std::filesystem::path file);

  bool has(std::string_view text) const;
  void add(std::string_view text);

  // True too if there is no such file, or if it is empty.
  bool wrote(const std::filesystem::path& file) const;

  void write(const std::filesystem::path& file, std::string_view text);
  // Gives a finished draft its name.
  void publish(const std::filesystem::path& draft, const std::filesystem::path& file);

 private:
  std::filesystem::path file_;
  std::set<std::string> hashes_;
};

}  // namespace labrun::grading
