// The pictures that a workspace keeps of an exercise's latest check, and which code made them.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace labrun {

struct SavedPicture {
  std::string argument;
  std::string stage;  // "before", "after", "expected" or "difference".
  std::filesystem::path file;
};

// In the order of their stages.
std::vector<SavedPicture> saved_pictures(const std::filesystem::path& folder);

// Holds the digest of the sources that made them.
inline std::filesystem::path maker_file(const std::filesystem::path& folder) {
  return folder / ".made_by";
}

bool pictures_are_of(const std::string& digest, const std::filesystem::path& folder);

}  // namespace labrun
