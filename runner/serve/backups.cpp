#include "serve/backups.h"

#include <fmt/core.h>

#include "serve/workspace_files.h"
#include "support/files.h"

namespace labrun::serve {
namespace {

fs::path backup_file(const Workspace& workspace, const fs::path& path, std::string_view label) {
  const fs::path own = inside(workspace, path).lexically_relative(fs::canonical(workspace.root));
  return workspace.backups_folder() / own.parent_path() /
         fmt::format("{}.{}{}", own.stem().string(), label, own.extension().string());
}

bool holds(const fs::path& file, std::string_view text) {
  return fs::is_regular_file(file) && fs::file_size(file) == text.size() && read_file(file) == text;
}

// The backup of this series that has the text, or else the first that is free.
fs::path place_for(const Workspace& workspace, const fs::path& path, std::string_view series,
                   std::string_view text) {
  for (int number = 1;; ++number) {
    fs::path file = backup_file(workspace, path, fmt::format("{}{}", series, number));
    if (!fs::exists(file) || holds(file, text)) {
      return file;
    }
  }
}

}  // namespace

void back_up_draft(const Workspace& workspace, const fs::path& path, std::string_view text) {
  if (!holds(inside(workspace, path), text) && !fs::exists(place_for(workspace, path, "", text))) {
    write_file(place_for(workspace, path, "draft.", text), text);
  }
}

void save_with_backups(const Workspace& workspace, const fs::path& path, std::string_view bytes,
                       Replaced replaced) {
  const fs::path file = inside(workspace, path);
  const fs::path last = backup_file(workspace, path, "last");
  if (fs::exists(last)) {
    back_up_draft(workspace, path, read_file(last));
  }
  if (replaced == Replaced::keep && fs::exists(file)) {
    const std::string old = read_file(file);
    write_file(place_for(workspace, path, "", old), old);
  }
  write_file(last, bytes);
  write_file(file, bytes);
}

}  // namespace labrun::serve
