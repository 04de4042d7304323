// How a download is laid out, and so whose each of its entries is.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "course/course.h"
#include "grading/formats/archive.h"
#include "grading/intake/platform_names.h"

namespace labrun::grading {

// A folder or an archive. Throws an Error that names it.
void visit_download(const std::filesystem::path& download, const EntryVisitor& visit);

// Without the "./" that some archives put in front.
std::string_view plain_path(const Entry& entry);

struct Ownership {
  std::string key;               // The same for all the entries of one hand-in.
  std::vector<Identity> owners;  // Several for a group.
  std::string path;              // Within the hand-in; empty for the hand-in's own folder.
  std::uint64_t order = 0;       // Higher for a later upload; 0 if unknown.
  bool guessed = false;
};

// Only the top of a path names its owner, and the platform wrote that. So nothing that a student
// names or packs can pass for a classmate's.
class Layout {
 public:
  Layout(const std::filesystem::path& download, const Course& course, NamesById roster);

  Platform platform() const { return platform_; }

  // Whether the entry is only there to hold or describe the hand-ins.
  bool is_packaging(const Entry& entry) const;

  std::optional<Ownership> owner_of(const Entry& entry) const;

  // Gradescope's list of who handed in, by folder.
  const std::map<std::string, std::vector<Identity>>& submitters() const { return submitters_; }

 private:
  NamesById roster_;
  std::string wrapper_;
  Platform platform_ = Platform::folders;
  std::map<std::string, std::vector<Identity>> submitters_;
};

}  // namespace labrun::grading
