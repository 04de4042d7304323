#include "support/user_cache.h"

#include <cstdlib>

#include "support/error.h"
#include "support/files.h"
#include "support/sha256.h"

namespace labrun {

fs::path cache_folder() {
  if (const char* folder = std::getenv("XDG_CACHE_HOME"); folder != nullptr && *folder == '/') {
    return fs::path(folder) / "labrun";
  }
  const char* home = std::getenv("HOME");
  return home != nullptr && *home == '/' ? fs::path(home) / ".cache" / "labrun" : fs::path();
}

// An entry is the key, the value, and a digest of both.
std::optional<std::string> load_cached(const std::string& key) {
  try {
    const std::string file = cache_folder().empty() ? "" : read_file(cache_folder() / sha256(key));
    const std::size_t digest_size = sha256("").size();
    if (file.size() < key.size() + digest_size || !file.starts_with(key)) {
      return std::nullopt;
    }
    const std::string_view body(file.data(), file.size() - digest_size);
    return file.ends_with(sha256(body)) ? std::optional<std::string>(body.substr(key.size()))
                                        : std::nullopt;
  } catch (const Error&) {
    return std::nullopt;
  }
}

void store_cached(const std::string& key, const std::string& value) {
  if (cache_folder().empty()) {
    return;
  }
  const std::string body = key + value;
  try {
    write_file(cache_folder() / sha256(key), body + sha256(body));
  } catch (const Error&) {
    return;  // A read-only home or a full disk.
  }
}

}  // namespace labrun
