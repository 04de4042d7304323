#include "compile/listing.h"

#include <map>
#include <optional>
#include <sstream>
#include <utility>

#include "compile/nvrtc_run.h"
#include "compile/scanning.h"

namespace labrun {
namespace {

using namespace scanning;

std::string single_spaced(std::string_view line) {
  std::istringstream words{std::string(line)};
  std::string text;
  for (std::string word; words >> word && word != "//";) {
    text += (text.empty() || word == ";" ? "" : " ") + word;
  }
  return text;
}

std::optional<SourceLine> student_line(std::string_view path, std::string_view line) {
  if (!path.starts_with(student_folder)) {
    return std::nullopt;
  }
  const std::string_view name = path.substr(student_folder.size());
  return SourceLine{.line = number_in(line),
                    .file = std::string(name == checked_file_name ? "" : name)};
}

void add(Listing& listing, const SourceLine& source, const std::string& instruction) {
  std::vector<Passage>& passages = listing.back().passages;
  if (passages.empty() || passages.back().source.line != source.line ||
      passages.back().source.file != source.file) {
    passages.push_back({source});
  }
  passages.back().instructions.push_back(instruction);
}

}  // namespace

Listing list_ptx(std::string_view ptx) {
  Listing listing;
  const std::vector<std::string_view> lines = lines_of(ptx);
  auto paths = paths_in(lines);
  std::map<std::string, SourceLine> known;  // By "FILE LINE COLUMN".
  SourceLine source;
  std::string name;
  bool in_body = false;
  for (const std::string_view line : lines) {
    const std::string text = single_spaced(line);
    if (!in_body && (has(text, ".entry ") || has(text, ".func "))) {
      name = function_on(text);
    } else if (!in_body && line == "{" && !name.empty()) {
      listing.push_back({std::exchange(name, "")});
      source = {};
      in_body = true;
    } else if (line == "}") {
      in_body = false;
    } else if (in_body && text.starts_with(".loc ")) {
      // .loc FILE LINE COLUMN, function_name NAME, inlined_at FILE LINE COLUMN
      const std::string place(between(text, " ", ","));
      const SourceLine caller = known[std::string(after(text, "inlined_at "))];
      source = student_line(paths[number_in(place)], after(place, " ")).value_or(caller);
      known[place] = source;
    } else if (in_body && !text.empty() && !text.starts_with(".reg ")) {
      add(listing, source, text);
    }
  }
  return listing;
}

Listing list_sass(std::string_view sass) {
  Listing listing;
  SourceLine source;
  bool starts_chain = true;  // The comments before an instruction go from the innermost call out.
  for (const std::string_view line : lines_of(sass)) {
    const std::string text = single_spaced(line);
    if (text.starts_with(".text.") && text.ends_with(':')) {
      listing.push_back({std::string(between(text, ".text.", ":"))});
      source = {};
    } else if (text.starts_with("//## File ")) {
      if (std::exchange(starts_chain, false) || source.line == 0) {
        source = student_line(between(line, "\"", "\""), after(line, "\", line "))
                     .value_or(SourceLine());
      }
    } else if (!listing.empty() && text.starts_with(".L_") && text.ends_with(':')) {
      add(listing, source, text);
    } else if (!listing.empty() && text.starts_with("/*") && !text.ends_with(" NOP;")) {
      add(listing, source, std::string(after(text, "*/ ")));
      starts_chain = true;
    }
  }
  return listing;
}

}  // namespace labrun
