// A HandIn: the files that one student gave, out of their folders and archives, within limits.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "grading/formats/archive.h"
#include "grading/intake/source_store.h"

namespace labrun::grading {

// For each student. What is skipped in a folder on disk or in a zip costs nothing but its name.
inline constexpr std::size_t most_handed_entries = 200'000;
inline constexpr std::size_t most_handed_sources = 5000;
inline constexpr std::uint64_t most_kept_bytes = std::uint64_t{16} << 20;  // Of sources and notes.
inline constexpr std::uint64_t most_unpacked_bytes = std::uint64_t{1} << 30;
inline constexpr int most_archive_depth = 3;
inline constexpr std::size_t most_path_bytes = 1024;

struct HandedFile {
  std::string path;         // Through any archives: "work.zip/lab3/transpose.cu".
  std::string hash;         // In the SourceStore; empty for a kind of file that is never graded.
  std::string trouble;      // Why it was not read, as a clause: "it is a link".
  bool hides_work = false;  // What seems to be missing may be in it.

  std::string_view name() const { return std::string_view(path).substr(path.rfind('/') + 1); }
  std::string_view folder() const { return std::string_view(path).substr(0, path.rfind('/') + 1); }
};

struct HandIn {
  std::vector<HandedFile> files;  // In order of path, less labrun's own in a clone of the course.
  std::string refusal;            // The limit that it is past, if any. Then it has no files.
};

// What tools leave behind: __MACOSX, installed packages, .git and all else that is hidden.
bool is_litter(std::string_view path);

bool is_header(std::string_view name);
bool ends_as_cuda(std::string_view name);  // Editors on Windows add ".txt".

class HandInReader {
 public:
  // Takes an entry, under its path within the hand-in. Returns whether to look into a folder.
  bool take(const Entry& entry, const std::string& path, const SourceStore& store);

  HandIn finish() const;

 private:
  bool take(const Entry& entry, const std::string& path, const SourceStore& store, int depth);
  void read(const Entry& entry, HandedFile& file, const SourceStore& store);
  void unpack(const Entry& entry, const std::string& path, const SourceStore& store, int depth);
  void count(const Entry& entry, const std::string& path);
  void count_unpacked(std::uint64_t bytes);
  bool is_installed(std::string_view path) const;

  HandIn hand_in_;
  std::vector<std::string> clones_;        // The folders that hold a course.yaml.
  std::vector<std::string> environments_;  // Those that hold a pyvenv.cfg.
  std::size_t entries_ = 0;
  std::size_t sources_ = 0;
  std::size_t other_texts_ = 0;
  std::uint64_t unpacked_bytes_ = 0;
  std::uint64_t kept_bytes_ = 0;
};

}  // namespace labrun::grading
