// Reading and writing whole files. Both throw an Error that names the file and the cause.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace labrun {

std::string read_file(const std::filesystem::path& path);

// Makes the folders above `path`. After a crash the file holds the old text or the new, never a
// mix.
void write_file(const std::filesystem::path& path, std::string_view text);

// Throws the Error for a stored file whose format is past those that this labrun reads.
[[noreturn]] void refuse_newer_format(const std::filesystem::path& file);

}  // namespace labrun
