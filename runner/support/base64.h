// Bytes as base64 text, and back.
#pragma once

#include <string>
#include <string_view>

namespace labrun {

// Padded, and on one line.
std::string base64(std::string_view bytes);

// Throws std::domain_error if the text is not base64.
std::string from_base64(const std::string& text);

}  // namespace labrun
