// The lines in which two texts differ.
#pragma once

#include <string>
#include <string_view>

namespace labrun {

// The hunks, as `diff -U2` prints them. Empty if the texts have the same lines.
std::string unified_diff(std::string_view before, std::string_view after);

}  // namespace labrun
