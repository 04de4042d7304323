#include "support/saved_text.h"

#include <random>

#include "framework/catch.h"

namespace labrun {
namespace {

using namespace std::string_view_literals;

TEST_CASE("bytes that are not UTF-8 are read in a code page, and the rest stay") {
  CHECK(as_utf8("Müller \x93\x80\x94 M\xfcller \x81") == "Müller “€” Müller ?");
  CHECK(as_utf8("m\x81ller", "CP437") == "müller");
  CHECK(as_utf8("\xc0\xaf \xed\xa0\xbd") == "À¯ í\u00a0½");  // An overlong form, and a surrogate.
}

TEST_CASE("UTF-16 is read in both byte orders, unless it is damaged") {
  CHECK(saved_as_utf8("\xff\xfez\0\x3d\xd8\x00\xde"sv) == "z😀");
  CHECK(saved_as_utf8("\xfe\xff\0z\0\xfc"sv) == "zü");
  CHECK(saved_as_utf8("\ufeffz") == "z");
  for (const std::string_view damaged : {"\xff\xfez"sv, "\xff\xfe\x3d\xd8z\0"sv}) {
    CHECK(without_utf16(damaged) == damaged);
  }
}

TEST_CASE("any bytes become UTF-8") {
  std::mt19937 random(1);
  std::string bytes(20000, '\0');
  std::ranges::generate(bytes, [&] { return static_cast<char>(random()); });
  const std::string text = as_utf8(bytes);
  CHECK(as_utf8(text, "CP437") == text);
}

}  // namespace
}  // namespace labrun
