#include "batch/judging/record.h"

#include <nlohmann/json.hpp>

#include <array>

#include "batch/judging/rubric.h"
#include "model/files.h"
#include "model/named.h"
#include "report/json.h"

namespace labrun::batch {

std::string_view name_of(Standing standing) {
  static constexpr std::array names{"settled", "near_mark", "not_judged"};
  return names.at(static_cast<std::size_t>(standing));
}

namespace {

using Json = nlohmann::ordered_json;

constexpr int record_format = 1;

template <typename Value>
Value or_empty(const Json& object, const char* key) {
  return object.at(key).is_null() ? Value() : object.at(key).get<Value>();
}

std::string text_at(const Json& object, const char* key) {
  return or_empty<std::string>(object, key);
}

Result result_from(const Json& json) {
  Result result{.exercise = text_at(json, "exercise"),
                .verdict = named(json.at("verdict"), Verdict::error),
                .error = text_at(json, "error"),
                .cases_passed = json.at("cases_passed"),
                .points = json.at("points"),
                .pending_points = json.at("pending_points"),
                .max_points = json.at("max_points"),
                .summary = text_at(json, "summary"),
                .printed = text_at(json, "printed"),
                .notes = json.at("notes").get<std::vector<std::string>>()};
  for (const Json& rung : json.at("rungs")) {
    result.rungs.push_back({.name = text_at(rung, "name"),
                            .state = named(rung.at("state"), RungState::unverified),
                            .points = rung.at("points"),
                            .reason = text_at(rung, "reason")});
    for (const Json& evidence : rung.value("evidence", Json::array())) {
      result.rungs.back().evidence.push_back({.measure = text_at(evidence, "measure"),
                                              .holds = evidence.at("holds"),
                                              .line = or_empty<int>(evidence, "line")});
    }
    if (!rung.at("pass_mark").is_null()) {
      result.rungs.back().mark = PassMark{rung.at("pass_mark"), rung.at("provisional")};
    }
  }
  if (const Json& speed = json.at("speed"); !speed.is_null()) {
    result.speed = Timing{text_at(speed, "baseline"), speed.at("ms"), speed.at("baseline_ms"),
                          speed.at("spread"), speed.at("samples")};
  }
  for (const Json& finding : json.at("findings")) {
    result.findings.push_back(
        {.kind = named(finding.at("kind"), last_finding_kind),
         .message = text_at(finding, "message"),
         .where = {.line = or_empty<int>(finding, "line"), .file = text_at(finding, "header")},
         .test_case = text_at(finding, "case")});
    if (finding.contains("other_line")) {
      result.findings.back().other = {.line = or_empty<int>(finding, "other_line"),
                                      .file = text_at(finding, "other_header")};
    }
  }
  return result;
}

}  // namespace

Record record_of(const Result& result) {
  return {.standing = result.verdict == Verdict::error ? Standing::not_judged : Standing::settled,
          .trouble = result.error,
          .versions = versions(),
          .json = Json::parse(check_json({result})).at("results").at(0).dump(),
          .result = result};
}

std::string encode_record(const Record& record) {
  const Json json{{"format", record_format},           {"standing", name_of(record.standing)},
                  {"trouble", record.trouble},         {"kernel_code", record.kernel_code},
                  {"speeds", record.speeds},           {"versions", record.versions},
                  {"result", Json::parse(record.json)}};
  return json.dump(-1, ' ', true, Json::error_handler_t::replace) + "\n";
}

std::optional<Record> decode_record(const std::string& text) {
  try {
    const Json json = Json::parse(text);
    if (json.at("format") != record_format) {
      return std::nullopt;
    }
    return Record{named(json.at("standing"), Standing::not_judged),
                  text_at(json, "trouble"),
                  text_at(json, "kernel_code"),
                  json.at("speeds").get<std::vector<double>>(),
                  json.at("versions").get<std::map<std::string, std::string>>(),
                  json.at("result").dump(),
                  result_from(json.at("result"))};
  } catch (const Json::exception&) {
    return std::nullopt;
  } catch (const std::out_of_range&) {
    return std::nullopt;
  }
}

std::optional<Record> RecordStore::load(const std::string& key) const {
  const std::filesystem::path file = folder / (key + ".json");
  return std::filesystem::exists(file) ? decode_record(read_file(file)) : std::nullopt;
}

void RecordStore::save(const std::string& key, const Record& record) const {
  write_file(folder / (key + ".json"), encode_record(record));
}

}  // namespace labrun::batch
