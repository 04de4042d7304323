// The only way from a request to the student's files: inside the workspace, and never over an edit
// that the page has not seen. Every path counts from the workspace.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "workspace/workspace.h"

namespace labrun::serve {

// Where `path` really lies, past any ".." and links. Throws a Refusal if that is outside.
std::filesystem::path inside(const Workspace& workspace, const std::filesystem::path& path);

// An HTTP entity tag, which differs with any byte.
std::string version_of(std::string_view bytes);

// Differs whenever the file is written; empty if there is none.
std::string stamp_of(const std::filesystem::path& file);

// Empty if there is no such folder.
std::vector<std::filesystem::path> entries_of(const std::filesystem::path& folder);

// The stamps of its files.
std::string stamps_in(const std::filesystem::path& folder);

// `name` counts from the exercise's folder. Throws a Refusal unless it is the exercise's own file,
// a header beside that, or a project's notes.
std::filesystem::path editable_file(const Exercise& exercise, const std::filesystem::path& name);

// Throws a Refusal if it is missing, or too large to be checked.
std::string read_text_file(const Workspace& workspace, const std::filesystem::path& path);

// Throws a Refusal unless the file is at this version, or gone.
void require_version(const Workspace& workspace, const std::filesystem::path& path,
                     std::string_view version);

std::string read_picture(const Workspace& workspace, const std::string& path);

}  // namespace labrun::serve
