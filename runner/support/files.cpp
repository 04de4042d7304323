#include "support/files.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <fstream>
#include <sstream>

#include "support/error.h"

namespace labrun {

std::string read_file(const std::filesystem::path& path) {
  std::error_code ignored;
  if (std::filesystem::is_directory(path, ignored)) {
    throw Error("cannot read {}: it is a folder", path.string());
  }
  const std::ifstream file(path, std::ios::binary);
  if (!file) {
    throw Error("cannot read {}: {}", path.string(), std::strerror(errno));
  }
  std::ostringstream text;
  text << file.rdbuf();
  return std::move(text).str();
}

void write_file(const std::filesystem::path& path, std::string_view text) {
  std::error_code failure;
  if (path.has_parent_path()) {
    std::filesystem::create_directories(path.parent_path(), failure);
  }
  const std::filesystem::path draft = fmt::format("{}.{}.tmp", path.string(), syscall(SYS_gettid));
  if (!failure) {
    std::ofstream file(draft, std::ios::binary);
    file << text;
    file.close();
    if (file) {
      std::filesystem::rename(draft, path, failure);
    } else {
      failure.assign(errno, std::generic_category());
    }
  }
  if (failure) {
    std::error_code ignored;
    std::filesystem::remove(draft, ignored);
    throw Error("cannot write {}: {}", path.string(), failure.message());
  }
}

Descriptor open_file(const std::filesystem::path& path, int more_flags) {
  std::error_code failure;
  std::filesystem::create_directories(path.parent_path(), failure);
  Descriptor file(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | more_flags, 0666));
  if (file.number() < 0) {
    errno = failure ? failure.value() : errno;
    fail_to_write(path);
  }
  return file;
}

void fail_to_write(const std::filesystem::path& path) {
  throw Error("cannot write {}: {}", path.string(), std::strerror(errno));
}

void refuse_newer_format(const std::filesystem::path& file) {
  throw Error("{} was written by a newer labrun. Update labrun.", file.string());
}

}  // namespace labrun
