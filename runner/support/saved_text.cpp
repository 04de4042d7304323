#include "support/saved_text.h"

#include <iconv.h>
#include <utf8proc.h>

#include <cstdint>
#include <filesystem>
#include <map>

namespace labrun {
namespace {

std::string converted_from(const char* code_page, char byte) {
  std::string output(4, '\0');
  char* from = &byte;
  char* to = output.data();
  std::size_t left = 1;
  std::size_t room = output.size();
  iconv_t converter = iconv_open("UTF-8", code_page);
  if (reinterpret_cast<std::intptr_t>(converter) != -1) {
    iconv(converter, &from, &left, &to, &room);
    iconv_close(converter);
  }
  return left == 0 ? output.substr(0, output.size() - room) : "?";
}

}  // namespace

std::optional<Utf8Character> first_utf8_character(std::string_view text) {
  utf8proc_int32_t code = 0;
  const utf8proc_ssize_t bytes = utf8proc_iterate(
      reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &code);
  if (bytes <= 0) {
    return std::nullopt;
  }
  return Utf8Character{static_cast<char32_t>(code), static_cast<std::size_t>(bytes)};
}

std::string as_utf8(std::string_view bytes, const char* code_page) {
  std::map<char, std::string> strays;  // Opening a converter for each one would be slow.
  std::string text;
  while (!bytes.empty()) {
    const std::optional<Utf8Character> character = first_utf8_character(bytes);
    if (!character && !strays.contains(bytes[0])) {
      strays[bytes[0]] = converted_from(code_page, bytes[0]);
    }
    text += character ? bytes.substr(0, character->bytes) : strays[bytes[0]];
    bytes.remove_prefix(character ? character->bytes : 1);
  }
  return text;
}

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

std::string saved_as_utf8(std::string_view saved) {
  const std::string text = as_utf8(without_utf16(saved));
  return text.substr(text.starts_with("\ufeff") ? 3 : 0);
}

}  // namespace labrun
