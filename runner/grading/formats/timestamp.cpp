#include "grading/formats/timestamp.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>
#include <ctime>

namespace labrun::grading {
namespace {

std::optional<std::tm> parts_of(const std::string& text) {
  std::string spaced = text;
  std::ranges::replace(spaced, 'T', ' ');
  std::tm parts{};
  const char* rest = strptime(spaced.c_str(), "%Y-%m-%d %H:%M", &parts);
  if (rest != nullptr && *rest == ':') {
    rest = strptime(rest, ":%S", &parts);
  }
  if (rest != nullptr && *rest == '.') {
    rest += std::strspn(rest, ".0123456789");
  }
  rest = rest == nullptr ? nullptr : strptime(rest, " %z", &parts);
  return rest == nullptr || *rest != '\0' ? std::nullopt : std::optional(parts);
}

}  // namespace

std::optional<std::int64_t> parse_timestamp(const std::string& text) {
  std::optional<std::tm> parts = parts_of(text);
  if (!parts) {
    return std::nullopt;
  }
  const std::int64_t offset = parts->tm_gmtoff;
  return timegm(&*parts) - offset;
}

std::string timestamp_text(std::int64_t moment, const std::string& like) {
  const std::int64_t offset = parts_of(like).value_or(std::tm()).tm_gmtoff;
  const std::time_t shifted = moment + offset;
  std::tm parts{};
  std::array<char, 32> text{};
  gmtime_r(&shifted, &parts);
  std::strftime(text.data(), text.size(), parts.tm_sec == 0 ? "%F %R" : "%F %T", &parts);
  return fmt::format("{} {}{:02}:{:02}", text.data(), offset < 0 ? '-' : '+',
                     std::abs(offset) / 3600, std::abs(offset) / 60 % 60);
}

}  // namespace labrun::grading
