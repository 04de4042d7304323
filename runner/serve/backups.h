// The lab's copies under .labrun/backups, which see to it that no save and no choice loses text.
//
//   lab3/transpose.1.cu        What a save replaced, as after `labrun reset`.
//   lab3/transpose.last.cu     The lab's latest save, in case another editor writes over it.
//   lab3/transpose.draft.1.cu  Text that was typed in the lab, and then set aside.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "workspace/workspace.h"

namespace labrun::serve {

enum class Replaced {
  keep,
  drop,  // The student has only edited it, or the course still has it.
};

// In both, `path` is the student's file, and counts from the workspace. A text that a numbered
// backup of it has already gets no second one.
void save_with_backups(const Workspace& workspace, const std::filesystem::path& path,
                       std::string_view bytes, Replaced replaced);
void back_up_draft(const Workspace& workspace, const std::filesystem::path& path,
                   std::string_view text);

}  // namespace labrun::serve
