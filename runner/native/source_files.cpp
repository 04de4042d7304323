#include "native/source_files.h"

#include "support/files.h"
#include "workspace/lookup.h"

namespace labrun::native {

namespace fs = std::filesystem;

SourceFiles::SourceFiles(const std::string& first, Toolchain tools, const fs::path& scratch)
    : tools_(std::move(tools)),
      scratch_(fs::canonical(scratch)),
      names_{{fs::canonical(first), ""}},
      paths_{{"", first}},
      texts_{{"", read_file(first)}} {}

std::optional<std::string> SourceFiles::name_of(const std::string& path) {
  std::error_code missing;
  const fs::path real = fs::canonical(start_ / path, missing);
  if (const auto known = names_.find(real); known != names_.end()) {
    return known->second;
  }
  if (missing || !fs::is_regular_file(real) || tools_.provides(real) ||
      lies_under(real, scratch_)) {
    return std::nullopt;
  }
  const std::string shown = fs::proximate(real, start_);
  const std::string name = texts_.contains(real.filename()) ? shown : real.filename().string();
  paths_[name] = shown;
  texts_[name] = read_file(real);
  return names_[real] = name;
}

}  // namespace labrun::native
