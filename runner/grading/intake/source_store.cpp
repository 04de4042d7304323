#include "grading/intake/source_store.h"

#include "support/error.h"
#include "support/files.h"
#include "support/sha256.h"

namespace labrun::grading {

std::string SourceStore::put(std::string_view bytes) const {
  std::string hash = sha256(bytes);
  keep_file(folder_ / hash, bytes);
  return hash;
}

std::string SourceStore::get(const std::string& hash) const {
  std::string bytes = fs::exists(folder_ / hash) ? read_file(folder_ / hash) : "";
  if (sha256(bytes) != hash) {
    throw Error((folder_ / hash).string() +
                ", a file from an earlier download, is damaged. Give that download again.");
  }
  return bytes;
}

fs::path SourceStore::scratch(const std::string& name) const {
  fs::remove_all(folder_ / name);
  fs::create_directories(folder_ / name);
  return folder_ / name;
}

void keep_file(const fs::path& path, std::string_view bytes) {
  if (!fs::exists(path) || read_file(path) != bytes) {
    write_file(path, bytes);
  }
}

}  // namespace labrun::grading
