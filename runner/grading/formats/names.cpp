#include "grading/formats/names.h"

#include <regex.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdlib>
#include <memory>

#include "support/lines.h"
#include "support/lists.h"

namespace labrun::grading {

// The C library's, since std::regex takes seconds to build.
static regex_t compiled(const char* expression) {
  regex_t pattern{};
  regcomp(&pattern, expression, REG_EXTENDED);
  return pattern;
}

std::string folded(std::string_view text) {
  constexpr int options =
      UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_STRIPMARK | UTF8PROC_CASEFOLD;
  utf8proc_uint8_t* bytes = nullptr;
  const utf8proc_ssize_t size =
      utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &bytes,
                   static_cast<utf8proc_option_t>(options));
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner(bytes, std::free);
  return size < 0 ? std::string(text) : std::string(bytes, bytes + size);
}

std::vector<std::string> words_of(std::string_view text) {
  std::string plain = folded(text);
  std::ranges::replace_if(
      plain, [](unsigned char byte) { return byte < 0x80 && std::isalnum(byte) == 0; }, ' ');
  return split(plain, ' ');
}

std::string squeezed(std::string_view text) {
  return joined(words_of(text), "");
}

std::string name_key(std::string_view name) {
  std::vector<std::string> words = words_of(name);
  std::ranges::sort(words);
  return joined(words, "");
}

bool could_be_named(std::string_view in_download, std::string_view on_roster) {
  const auto lies_in = [](std::string_view part, std::string_view whole) {
    const std::string all = squeezed(whole);
    const std::vector<std::string> words = words_of(part);
    return !words.empty() && std::ranges::all_of(words, [&](const std::string& word) {
      return all.find(word) != std::string::npos;
    });
  };
  std::string ascii(on_roster);
  std::erase_if(ascii, [](unsigned char byte) { return byte >= 0x80; });
  return lies_in(on_roster, in_download) || lies_in(in_download, on_roster) ||
         name_key(ascii) == name_key(in_download);
}

std::string plain_id(std::string_view cell) {
  constexpr std::size_t longest_number = 32;
  static const regex_t grouped = compiled("^([0-9]{1,3}([,.' ][0-9]{3})+|[0-9]+)([.,]0{1,2})?$");
  static const regex_t scientific = compiled("^([0-9])[.,]([0-9]+)[eE][+]?([0-9]{1,2})$");
  const std::string spaced = replaced(replaced(cell, "\u00a0", " "), "\u202f", " ");
  std::string text(trimmed(spaced));
  std::array<regmatch_t, 4> parts{};
  const auto matches = [&](const regex_t& pattern) {
    return regexec(&pattern, text.c_str(), parts.size(), parts.data(), 0) == 0 &&
           parts[0].rm_eo == std::ssize(text);
  };
  const auto part = [&](std::size_t index) {
    return std::string(text.begin() + parts[index].rm_so, text.begin() + parts[index].rm_eo);
  };
  if (text.size() > longest_number || is_digits(text)) {
    return text;
  }
  if (matches(grouped)) {
    return squeezed(part(1));
  }
  // With fewer digits than that, some have been rounded away.
  if (matches(scientific) && std::ssize(part(2)) == std::stoi(part(3))) {
    return part(1) + part(2);
  }
  return text;
}

}  // namespace labrun::grading
