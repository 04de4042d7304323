// SHA-256, which no student can make collide with a classmate's file.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace labrun {

// In hexadecimal, as sha256sum prints it.
std::string sha256(std::string_view bytes);

// Differs for any two lists that differ, wherever one part ends and the next begins.
std::string sha256_of_parts(const std::vector<std::string>& parts);

}  // namespace labrun
