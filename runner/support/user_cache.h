// What is slow to make and safe to lose, kept in the user's cache folder. An entry that is missing,
// damaged or cannot be written only costs making it again, so nothing here throws.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace labrun {

// `key` is everything that the value depends on.
std::optional<std::string> load_cached(const std::string& key);
void store_cached(const std::string& key, const std::string& value);

// Empty if the user has no home.
std::filesystem::path cache_folder();

}  // namespace labrun
