// Where labrun keeps what is slow to make and safe to lose.
#pragma once

#include <filesystem>

namespace labrun {

// Empty if the user has no home.
std::filesystem::path cache_folder();

}  // namespace labrun
