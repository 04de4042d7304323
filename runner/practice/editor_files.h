// The files that make an editor and git understand a workspace.
#pragma once

#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <string_view>

#include "support/embedded_file.h"

namespace labrun {

// The part of a workspace that holds labrun's own files for editors.
inline constexpr std::string_view editor_folder = ".labrun/editor";

// The files under editor/.
std::span<const EmbeddedFile> practice_files();

// Their texts, by their paths in the workspace at `root`. `program` is how to start labrun.
std::map<std::string, std::string> editor_files(const std::filesystem::path& root,
                                                const std::filesystem::path& program);

}  // namespace labrun
