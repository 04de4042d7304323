#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "report/render.h"
#include "report/text.h"
#include "support/lines.h"
#include "support/wording.h"

namespace labrun {
namespace {

// Editors drop a line that lacks a place, so what has none is put at the top of the file.
std::string gcc_line(const Result& result, const SourceLine& where, std::string_view severity,
                     std::string_view message) {
  const std::filesystem::path file =
      where.file.empty() ? std::filesystem::path(result.file)
                         : std::filesystem::path(result.file).replace_filename(where.file);
  const std::size_t indent = line_at(result.sources, where).find_first_not_of(" \t");
  const auto column = where.column > 0 ? static_cast<std::size_t>(where.column)
                                       : (indent == std::string_view::npos ? 0 : indent) + 1;
  return fmt::format("{}:{}:{}: {}: {}\n", printable(file.string()), std::max(where.line, 1),
                     column, severity, printable(replaced(message, "\n", " ")));
}

}  // namespace

std::string render_gcc(const Result& result) {
  std::string text;
  for (const Finding& finding : result.findings) {
    text +=
        gcc_line(result, finding.where, is_error(finding.kind) ? "error" : "warning",
                 fmt::format("{}{} [{}]",
                             finding.test_case.empty() ? "" : "with " + finding.test_case + ": ",
                             finding.message, name_of(finding.kind)));
    if (finding.other.line > 0 && finding.other != finding.where) {
      text += gcc_line(result, finding.other, "note", "This line has a part in it too.");
    }
  }
  if (result.verdict == Verdict::error) {
    text += gcc_line(result, {}, "error", "Not judged. " + as_sentence(result.error));
  } else if (is_correct(result.verdict)) {
    text += gcc_line(result, {}, "note",
                     fmt::format("Correct on {}.", counted(result.cases_passed, "case")));
  }
  if (!result.summary.empty()) {
    text += gcc_line(result, {.line = result.summary_line},
                     result.verdict == Verdict::passed ? "note" : "warning", result.summary);
  }
  for (const std::string& note : result.notes) {
    text += gcc_line(result, {}, "note", as_sentence(note));
  }
  return text;
}

}  // namespace labrun
