// A Record: the judgement of one distinct file, as it is stored. Its name is its key from
// RecordKeys.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/result.h"

namespace labrun::grading {

enum class Standing {
  settled,
  near_mark,   // Its speed is within noise of a pass mark, and is still to be measured again.
  not_judged,  // labrun or the machine failed. It is tried again, and never scored.
};

std::string_view name_of(Standing standing);

struct Record {
  Standing standing = Standing::not_judged;
  std::string trouble;         // Why it is not judged.
  std::string kernel_code;     // The same for files that compile alike; empty if it means nothing.
  std::vector<double> speeds;  // Each that was measured, in percent. The last one counts.
  std::map<std::string, std::string> versions;
  Result result;
};

Record record_of(const Result& result);

std::string encode_record(const Record& record);

// Empty if the text is cut short, or of another format.
std::optional<Record> decode_record(const std::string& text);

struct RecordStore {
  std::filesystem::path folder;

  std::optional<Record> load(const std::string& key) const;
  void save(const std::string& key, const Record& record) const;
};

}  // namespace labrun::grading
