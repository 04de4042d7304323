#include "grading.h"

#include <algorithm>

namespace labrun::test {

namespace fs = std::filesystem;

fs::path Grading::zip(const std::string& name, const Files& files, std::int64_t modified) const {
  return scratch.write(name, archive_of(files, "zip", modified));
}

std::string Grading::grade(const fs::path& download, grading::Request request) const {
  // Records are named by all that they depend on, so every test can share them.
  static const ScratchFolder judged;
  const auto copy_records = [](const fs::path& from, const fs::path& to) {
    fs::create_directories(to);
    fs::copy(from, to, fs::copy_options::skip_existing | fs::copy_options::recursive);
  };
  request.download = download;
  request.out = out;
  request.backend = Backend::sim;
  request.seed = 7;
  request.allow_unconfined = true;
  request.progress = [](const std::string&, std::size_t, std::size_t) {};
  request.say = [](const std::string&) {};
  grading::GradingRun session(selection, request);
  copy_records(judged.path(), out.records());
  session.judge();
  copy_records(out.records(), judged.path());
  session.publish();
  return read_file(out.attention());
}

std::map<std::string, std::string> Grading::cells(const std::string& table, const std::string& key,
                                                  const std::string& column) const {
  const std::vector<grading::Row> rows = grading::parse_csv(read_file(out.root / table), ',');
  const auto index_of = [&](const std::string& title) {
    return static_cast<std::size_t>(std::ranges::find(rows.at(0), title) - rows.at(0).begin());
  };
  std::map<std::string, std::string> found;
  for (std::size_t row = 1; row < rows.size(); ++row) {
    if (!rows[row].at(index_of(key)).empty()) {
      found[rows[row].at(index_of(key))] = rows[row].at(index_of(column));
    }
  }
  return found;
}

std::string Grading::totals() const {
  std::string text;
  for (const auto& [name, total] : cells("grades.csv", "student", "total")) {
    text.append(text.empty() ? "" : " ").append(name).append("=").append(total);
  }
  return text;
}

Files files_in(const fs::path& zip) {
  Files files;
  grading::visit_archive(zip, [&](const grading::Entry& entry) {
    files[entry.path] = entry.read(entry.size);
    return true;
  });
  return files;
}

std::string as_utf16(const std::string& text) {
  std::string wide = "\xff\xfe";
  for (const char byte : text) {
    wide += {byte, '\0'};
  }
  return wide;
}

}  // namespace labrun::test
