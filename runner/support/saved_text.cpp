#include "support/saved_text.h"

#include <filesystem>

namespace labrun {

std::string without_utf16(std::string_view saved) {
  const bool big_endian = saved.starts_with("\xfe\xff");
  if ((!big_endian && !saved.starts_with("\xff\xfe")) || saved.size() % 2 != 0) {
    return std::string(saved);
  }
  std::u16string wide;
  for (std::size_t at = 2; at < saved.size(); at += 2) {
    const auto high = static_cast<unsigned char>(saved[big_endian ? at : at + 1]);
    const auto low = static_cast<unsigned char>(saved[big_endian ? at + 1 : at]);
    wide += static_cast<char16_t>(high * 256 + low);
  }
  try {
    // Unlike iconv, this needs no module from the system, which an autograder's image may lack.
    return std::filesystem::path(wide).string();
  } catch (const std::filesystem::filesystem_error&) {
    return std::string(saved);
  }
}

}  // namespace labrun
