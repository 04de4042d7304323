#include "grading/pages/listing.h"

#include <algorithm>
#include <set>

#include "grading/formats/names.h"
#include "support/lines.h"
#include "support/lists.h"
#include "support/saved_text.h"

namespace labrun::grading {
namespace {

constexpr int most_lines = 2000;
constexpr std::size_t most_line_bytes = 1000;
constexpr std::size_t most_digits = 7;
constexpr int lines_around = 2;

std::vector<std::string> lines_to_show(const std::string& text) {
  return mapped(lines_of(text), [](std::string_view line) {
    return replaced(as_utf8(line).substr(0, most_line_bytes), "\t", "    ");
  });
}

void add_line(const Element& parent, const std::vector<std::string>& lines, int number,
              const std::string& severity) {
  parent.add("line")
      .set("number", number)
      .set("text", lines[static_cast<std::size_t>(number - 1)])
      .set("severity", severity);
}

}  // namespace

Listing::Listing(const Source& source) {
  files_[""] = {source.path.filename().string(), lines_to_show(source.text)};
  for (const Header& header : source.headers) {
    files_[header.name] = {header.name, lines_to_show(header.text)};
  }
}

void Listing::add_excerpts(const Element& parent, std::vector<SourceLine> places,
                           const std::string& text, const std::string& severity) {
  // A sentence does not say which file its lines are in, unless only one is in play.
  const bool in_headers =
      std::ranges::any_of(places, [](const SourceLine& one) { return !one.file.empty(); });
  const std::vector<std::string> words = words_of(in_headers ? "" : text);
  for (std::size_t index = 1; index < words.size(); ++index) {
    if (words[index - 1] == "line" && is_digits(words[index]) &&
        words[index].size() <= most_digits) {
      places.push_back({std::stoi(words[index])});
    }
  }
  for (auto& [key, file] : files_) {
    const auto count = static_cast<int>(file.lines.size());
    std::set<int> named;
    std::set<int> shown;
    for (const SourceLine& place : places) {
      if (place.file == key && place.line >= 1 && place.line <= count) {
        named.insert(place.line);
        file.marks.emplace(place.line, severity);
        for (int line = std::max(1, place.line - lines_around);
             line <= std::min(count, place.line + lines_around); ++line) {
          shown.insert(line);
        }
      }
    }
    Element excerpt = parent;
    for (const int line : shown) {
      if (!shown.contains(line - 1)) {
        excerpt = parent.add("excerpt");
        excerpt.set("file", files_.size() > 1 ? file.name : "");
      }
      add_line(excerpt, file.lines, line, named.contains(line) ? severity : "");
    }
  }
}

void Listing::add_files(const Element& parent) const {
  for (const auto& [key, file] : files_) {
    const Element whole = parent.add("file");
    const auto count = static_cast<int>(file.lines.size());
    whole.set("name", file.name)
        .set("cut", count > most_lines ? std::to_string(count - most_lines) : "");
    for (int line = 1; line <= std::min(count, most_lines); ++line) {
      add_line(whole, file.lines, line, file.marks.contains(line) ? file.marks.at(line) : "");
    }
  }
}

}  // namespace labrun::grading
