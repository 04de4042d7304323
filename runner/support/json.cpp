#include "support/json.h"

#include "support/files.h"

namespace labrun {

Json parse_json(std::string_view text) {
  return Json::parse(text);
}

Json json_in(std::string_view text, std::optional<int> deepest) {
  const auto is_shallow = [deepest](int depth, Json::parse_event_t, Json&) {
    return depth <= deepest;
  };
  return Json::parse(text, deepest ? Json::parser_callback_t(is_shallow) : nullptr, false);
}

Json json_in_file(const std::filesystem::path& file) {
  std::error_code absent;
  return json_in(std::filesystem::is_regular_file(file, absent) ? read_file(file) : "");
}

std::string string_at(const Json& json, const char* key) {
  return json.contains(key) && json.at(key).is_string() ? json.at(key).get<std::string>() : "";
}

std::string json_text(const Json& json, int indent, JsonText form) {
  return json.dump(
      indent, ' ', form == JsonText::ascii,
      form == JsonText::strict ? Json::error_handler_t::strict : Json::error_handler_t::replace);
}

}  // namespace labrun
