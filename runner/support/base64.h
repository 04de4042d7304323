// Bytes as base64 text.
#pragma once

#include <string>
#include <string_view>

namespace labrun {

// Padded, and on one line.
std::string base64(std::string_view bytes);

}  // namespace labrun
