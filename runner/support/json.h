// JSON values, and the small conversions that every writer needs. It is slow to compile, so
// include it only where JSON is made or read.
#pragma once

#include <nlohmann/json.hpp>

#include <optional>
#include <string>

namespace labrun {

using Json = nlohmann::ordered_json;

// In ASCII and on one line. Bytes that are not UTF-8 become the replacement character.
inline std::string compact_text(const Json& json) {
  return json.dump(-1, ' ', true, Json::error_handler_t::replace);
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
