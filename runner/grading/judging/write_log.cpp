#include "grading/judging/write_log.h"

#include <fstream>

#include "grading/intake/source_store.h"
#include "support/files.h"
#include "support/lines.h"
#include "support/sha256.h"

namespace labrun::grading {

constexpr std::string_view heading = "format 1";

WriteLog::WriteLog(fs::path file) : file_(std::move(file)) {
  if (!fs::exists(file_) || fs::is_empty(file_)) {
    write_file(file_, heading);
  }
  const std::string text = read_file(file_);
  const std::vector<std::string_view> lines = lines_of(text);
  if (lines.front() != heading) {
    refuse_newer_format(file_);
  }
  for (const std::string_view line : lines) {
    hashes_.emplace(line);
  }
}

bool WriteLog::has(std::string_view text) const {
  return hashes_.contains(sha256(text));
}

void WriteLog::add(std::string_view text) {
  const std::string hash = sha256(text);
  // The line end comes first, in case the last line was cut short.
  if (hashes_.insert(hash).second && !(std::ofstream(file_, std::ios::app) << '\n'
                                                                           << hash << std::flush)) {
    fail_to_write(file_);
  }
}

bool WriteLog::wrote(const fs::path& file) const {
  const fs::file_status status = fs::symlink_status(file);
  return !fs::exists(status) ||
         (fs::is_regular_file(status) && (fs::is_empty(file) || has(read_file(file))));
}

void WriteLog::write(const fs::path& file, std::string_view text) {
  add(text);
  keep_file(file, text);
}

void WriteLog::publish(const fs::path& draft, const fs::path& file) {
  add(read_file(draft));
  fs::rename(draft, file);
}

}  // namespace labrun::grading
