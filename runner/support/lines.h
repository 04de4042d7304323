// The lines of a text file, however it was saved, and the tidying of what is on them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace labrun {

// Lines end at LF, CRLF or CR, and a byte-order mark is dropped, as the compiler counts them.
std::vector<std::string_view> lines_of(std::string_view text);

// Without the spaces and tabs at its ends.
std::string_view trimmed(std::string_view text);

std::string lower_case(std::string_view text);
std::string replaced(std::string_view text, std::string_view before, std::string_view after);

}  // namespace labrun
