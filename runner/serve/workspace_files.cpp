#include "serve/workspace_files.h"

#include <fmt/core.h>

#include "compile/source.h"
#include "serve/refusal.h"
#include "support/files.h"
#include "support/lists.h"
#include "support/sha256.h"
#include "workspace/lookup.h"
#include "workspace/projects.h"

namespace labrun::serve {

fs::path inside(const Workspace& workspace, const fs::path& path) {
  const fs::path root = fs::canonical(workspace.root);
  std::error_code unresolved;
  fs::path real = fs::weakly_canonical(root / path, unresolved);
  if (unresolved || !lies_under(real, root) || path.native().find('\0') != std::string::npos) {
    throw Refusal(
        Status::forbidden,
        fmt::format("{} leads out of the workspace, so the lab leaves it alone.", path.string()));
  }
  return real;
}

std::string version_of(std::string_view bytes) {
  return fmt::format("\"{:.32}\"", sha256(bytes));
}

std::string stamp_of(const fs::path& file) {
  std::error_code absent;
  const auto written = fs::last_write_time(file, absent).time_since_epoch().count();
  const std::uintmax_t size = fs::file_size(file, absent);
  return absent ? "" : fmt::format("{} {} {}\n", file.string(), written, size);
}

std::vector<fs::path> entries_of(const fs::path& folder) {
  std::error_code absent;
  return {fs::directory_iterator(folder, absent), fs::directory_iterator()};
}

std::string stamps_in(const fs::path& folder) {
  return joined(entries_of(folder), "", stamp_of);
}

fs::path editable_file(const Exercise& exercise, const fs::path& name) {
  const bool is_notes = exercise.is_project() && name == fs::path(exercise.name) / project_notes;
  if (!names_a_header(name) && !is_notes && name != exercise.file().filename()) {
    throw Refusal(Status::forbidden,
                  fmt::format("{} is not a file of {}.", name.string(), exercise.id()));
  }
  return exercise.lab / name;
}

std::string read_text_file(const Workspace& workspace, const fs::path& path) {
  const fs::path file = inside(workspace, path);
  if (!fs::is_regular_file(file)) {
    throw Refusal(Status::not_found, fmt::format("{} is not in the workspace.", path.string()));
  }
  if (fs::file_size(file) > max_source_bytes) {
    throw Refusal(Status::too_large,
                  fmt::format("{} is larger than the 1 MiB that labrun reads.", path.string()));
  }
  return read_file(file);
}

void require_version(const Workspace& workspace, const fs::path& path, std::string_view version) {
  if (fs::exists(inside(workspace, path)) &&
      version_of(read_text_file(workspace, path)) != version) {
    throw Refusal(Status::changed_on_disk,
                  fmt::format("{} has changed on disk, so it was left.", path.string()));
  }
}

std::string read_picture(const Workspace& workspace, const std::string& path) {
  const fs::path file = inside(workspace, path);
  if (file.extension() != ".png" || !fs::is_regular_file(file)) {
    throw Refusal(Status::not_found, "The workspace has no such picture.");
  }
  return read_file(file);
}

}  // namespace labrun::serve
