#include "compile/precompiled_headers.h"

#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <stdexcept>

#include "compile/directives.h"
#include "compile/tokens.h"
#include "support/sha256.h"
#include "support/temporary_folder.h"
#include "support/user_cache.h"

namespace labrun {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_precompiled_headers = 6;  // Each takes 100 to 200 MB.
constexpr std::uintmax_t least_free_bytes = std::uintmax_t{2} << 30;
constexpr std::size_t header_heap_bytes = 256 << 20;  // NVRTC's default.
constexpr std::uintptr_t header_heap_address = std::uintptr_t{0x2000} << 32;

bool is_slow_header(std::string_view name) {
  return name.starts_with("cooperative_groups") || name.starts_with("cub/") ||
         name.starts_with("cuda/");
}

// NVRTC needs a temporary file to make or to use a header. It gets an empty folder of its own.
class CompilerScratch {
 public:
  explicit CompilerScratch(const fs::path& parent) : folder_(parent) {
    if (const char* const usual = std::getenv("TMPDIR")) {
      usual_ = usual;
    }
    setenv("TMPDIR", path().c_str(), 1);
  }
  CompilerScratch(const CompilerScratch&) = delete;
  CompilerScratch& operator=(const CompilerScratch&) = delete;
  ~CompilerScratch() { usual_ ? setenv("TMPDIR", usual_->c_str(), 1) : unsetenv("TMPDIR"); }

  const fs::path& path() const { return folder_.folder(); }

 private:
  TemporaryFolder folder_;
  std::optional<std::string> usual_;
};

// Also removes what a compile that was stopped has left.
void remove_least_used(const fs::path& folder) {
  std::vector<std::pair<fs::file_time_type, fs::path>> entries;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    if (entry.is_regular_file()) {
      entries.emplace_back(entry.last_write_time(), entry.path());
    } else if (fs::file_time_type::clock::now() - entry.last_write_time() >
               std::chrono::minutes(10)) {
      fs::remove_all(entry.path());
    }
  }
  std::ranges::sort(entries, std::greater());
  for (std::size_t index = most_precompiled_headers; index < entries.size(); ++index) {
    fs::remove(entries[index].second);
  }
}

}  // namespace

std::string slow_opening_includes(const StudentFile& file) {
  const std::vector<Token> tokens = code_tokens(file.text);
  const auto code = std::ranges::find(tokens, false, &Token::in_directive);
  std::string includes;
  bool any_slow = false;
  for (const Directive& directive : directives_in(file.text)) {
    const std::string line = fmt::format("#include <{}>", directive.header);
    if ((code != tokens.end() && code->offset < directive.start) || directive.word != "include" ||
        file.text.compare(directive.start, line.size(), line) != 0) {
      break;
    }
    includes += line + "\n";
    any_slow = any_slow || is_slow_header(directive.header);
  }
  return any_slow ? includes : "";
}

void with_precompiled_header(const std::string& key, const HeaderStep& make,
                             const HeaderStep& use) {
  if (cache_folder().empty()) {
    return;
  }
  const fs::path folder = cache_folder() / "headers";
  const fs::path file = folder / (sha256(key) + ".pch");
  try {
    fs::create_directories(folder);
    if (fs::space(folder).available < least_free_bytes) {
      return;
    }
    if (!fs::exists(file)) {
      const CompilerScratch scratch(folder);
      const fs::path draft = scratch.path() / file.filename();
      if (!make(draft, scratch.path())) {
        return;
      }
      fs::rename(draft, file);
      remove_least_used(folder);
    }
    fs::last_write_time(file, fs::file_time_type::clock::now());
    const CompilerScratch scratch(folder);
    if (!use(file, scratch.path())) {
      fs::remove(file);
    }
  } catch (const std::runtime_error&) {
    return;  // The home is read-only, or another check has just removed the file.
  }
}

}  // namespace labrun

// NVRTC takes a precompiled header only if its heap for them lies where it did when that was made,
// and it leaves the place to the kernel. So this stands before the C library's mmap, and suggests
// one place for a mapping of just that size. If the place is taken, NVRTC parses the headers again.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
extern "C" void* mmap(void* place, std::size_t bytes, int protection, int flags, int file,
                      off_t offset) noexcept {
  const bool is_heap = place == nullptr && bytes == labrun::header_heap_bytes &&
                       flags == (MAP_PRIVATE | MAP_ANONYMOUS);
  const std::uintptr_t address =
      is_heap ? labrun::header_heap_address : reinterpret_cast<std::uintptr_t>(place);
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  return reinterpret_cast<void*>(
      syscall(SYS_mmap, address, bytes, long{protection}, long{flags}, long{file}, offset));
}
