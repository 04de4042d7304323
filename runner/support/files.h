// Reading and writing files. Each function throws an Error that names the file and the cause.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "support/descriptor.h"

namespace labrun {

namespace fs = std::filesystem;

std::string read_file(const std::filesystem::path& path);

// Makes the folders above `path`. After a crash the file holds the old text or the new, never a
// mix.
void write_file(const std::filesystem::path& path, std::string_view text);

// Opens a file to read and write, and makes it and the folders above it if they are missing.
Descriptor open_file(const std::filesystem::path& path, int more_flags = 0);

// Throws the Error that gives errno as the cause.
[[noreturn]] void fail_to_write(const std::filesystem::path& path);

// Throws the Error for a stored file whose format is past those that this labrun reads.
[[noreturn]] void refuse_newer_format(const std::filesystem::path& file);

}  // namespace labrun
