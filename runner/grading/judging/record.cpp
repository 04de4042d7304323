#include "grading/judging/record.h"

#include <array>

#include "grading/judging/record_keys.h"
#include "model/result_json.h"
#include "support/files.h"

namespace labrun::grading {

std::string_view name_of(Standing standing) {
  static constexpr std::array names{"settled", "near_mark", "not_judged"};
  return names.at(static_cast<std::size_t>(standing));
}

constexpr int record_format = 1;

static void fields(JsonFields& json, Record& record) {
  json.derived("format", record_format);
  json.required("standing", record.standing);
  json.field("trouble", record.trouble);
  json.field("kernel_code", record.kernel_code);
  json.required("speeds", record.speeds);
  json.required("versions", record.versions);
  json.required("result", record.result);
}

Record record_of(const Result& result) {
  return {.standing = result.verdict == Verdict::error ? Standing::not_judged : Standing::settled,
          .trouble = result.error,
          .versions = versions(),
          .result = result};
}

std::string encode_record(const Record& record) {
  return compact_text(json_of(record, Detail::whole)) + "\n";
}

std::optional<Record> decode_record(const std::string& text) {
  const Json json = json_in(text);
  return json.contains("format") && json.at("format") == record_format ? value_in<Record>(json)
                                                                       : std::nullopt;
}

std::optional<Record> RecordStore::load(const std::string& key) const {
  const std::filesystem::path file = folder / (key + ".json");
  return std::filesystem::exists(file) ? decode_record(read_file(file)) : std::nullopt;
}

void RecordStore::save(const std::string& key, const Record& record) const {
  write_file(folder / (key + ".json"), encode_record(record));
}

}  // namespace labrun::grading
