#include "framework/scratch_folder.h"

#include <cstdlib>
#include <string>

#include "support/error.h"
#include "support/files.h"

namespace labrun::test {

ScratchFolder::ScratchFolder() {
  std::string name = std::filesystem::temp_directory_path() / "labrun-test-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) {
    throw Error("cannot make the folder " + name);
  }
  path_ = name;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path ScratchFolder::write(const std::filesystem::path& name,
                                           std::string_view text) const {
  write_file(path_ / name, text);
  return path_ / name;
}

}  // namespace labrun::test
