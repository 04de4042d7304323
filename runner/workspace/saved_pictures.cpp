#include "workspace/saved_pictures.h"

#include <algorithm>

#include "support/files.h"

namespace labrun {

std::vector<SavedPicture> saved_pictures(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> files;
  std::error_code absent;
  for (const auto& entry : std::filesystem::directory_iterator(folder, absent)) {
    files.push_back(entry.path());
  }
  std::ranges::sort(files);
  std::vector<SavedPicture> pictures;
  for (const std::string stage : {"before", "after", "expected", "difference"}) {
    for (const std::filesystem::path& file : files) {
      if (file.extension() == ".png" && file.stem().extension() == "." + stage) {
        pictures.push_back({file.stem().stem().string(), stage, file});
      }
    }
  }
  return pictures;
}

bool pictures_are_of(const std::string& digest, const std::filesystem::path& folder) {
  return std::filesystem::is_regular_file(maker_file(folder)) &&
         read_file(maker_file(folder)) == digest;
}

}  // namespace labrun
