// JSON values, and the small conversions that every writer needs. It is slow to compile, so
// include it only where JSON is made or read.
#pragma once

#include <nlohmann/json.hpp>

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace labrun {

using Json = nlohmann::ordered_json;

// Reading and writing text are most of the library's code, so they are compiled once, behind these.

// Throws Json::exception if it is not JSON.
Json parse_json(std::string_view text);

// Not an object if the text is damaged. What is nested deeper than `deepest` is dropped.
Json json_in(std::string_view text, std::optional<int> deepest = {});
// Not an object if the file is missing or damaged.
Json json_in_file(const std::filesystem::path& file);

// Empty unless it is an object that has a string there.
std::string string_at(const Json& json, const char* key);

// Bytes that are not UTF-8 become the replacement character, but `strict` throws Json::exception.
enum class JsonText { ascii, utf8, strict };

// With an indent of -1, it is on one line.
std::string json_text(const Json& json, int indent, JsonText form = JsonText::ascii);

inline std::string compact_text(const Json& json) {
  return json_text(json, -1);
}

template <typename Items, typename Convert>
Json array_of(const Items& items, const Convert& convert) {
  Json array = Json::array();
  for (const auto& item : items) {
    array.push_back(convert(item));
  }
  return array;
}

inline Json or_null(const std::string& text) {
  return text.empty() ? Json() : Json(text);
}

inline Json or_null(int position) {
  return position == 0 ? Json() : Json(position);
}

inline Json or_null(std::optional<double> number) {
  return number ? Json(*number) : Json();
}

}  // namespace labrun
