// A copy of the one-exercise course in tests/cli/fixtures, which a test may change.
#pragma once

#include <filesystem>
#include <string>

#include "framework/scratch_folder.h"
#include "support/files.h"

namespace labrun::test {

struct TinyCourse {
  ScratchFolder scratch;
  std::filesystem::path root = std::filesystem::canonical(scratch.path()) / "course";

  TinyCourse() {
    std::filesystem::copy(LABRUN_SOURCE_DIR "/tests/cli/fixtures/course", root,
                          std::filesystem::copy_options::recursive);
  }

  // Replaces the first `before` in one of its files.
  void edit(const std::string& file, const std::string& before, const std::string& after) const {
    std::string text = read_file(root / file);
    write_file(root / file, text.replace(text.find(before), before.size(), after));
  }
};

}  // namespace labrun::test
