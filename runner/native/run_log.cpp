#include "native/run_log.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdio>

#include "report/excerpt.h"
#include "report/render.h"

namespace labrun::native {
namespace {

// What the program has printed so far comes first.
void show_after_output(const std::string& text) {
  std::fflush(stdout);
  std::fputs(text.c_str(), stderr);
}

}  // namespace

void say_aside(std::string_view message) {
  Page page(terminal_at(STDERR_FILENO));
  show_after_output(page.add("labrun: ", Ink::faint).paragraph(message).text());
}

void RunLog::report(const Finding& finding) {
  if (!shown_.emplace(finding.kind, finding.where, finding.other).second) {
    return;
  }
  const bool error = is_error(finding.kind);
  outcome_.errors += error ? 1 : 0;
  Page page(terminal_at(STDERR_FILENO));
  page.add(files_.path_of(finding.where.file), Ink::bold);
  page.add(finding.where.line > 0 ? fmt::format(":{}: ", finding.where.line) : ": ", Ink::bold);
  page.add(error ? "error: " + title_of(finding.kind) : "advice", error ? Ink::red : Ink::yellow)
      .end_line();
  add_finding_body(page, files_.texts(), finding);
  show_after_output(page.text());
}

void RunLog::show_profile(const std::string& file, const Profile& profile) const {
  ProfileResult result;
  result.file = files_.path_of(file);
  result.test_case = "all launches";
  result.sources = {{"", files_.texts().at(file)}};
  result.profile = profile;
  show_after_output(render_profile(result, terminal_at(STDERR_FILENO)));
}

void RunLog::give_up(std::string_view reason, const SourceLine& where) {
  outcome_.gave_up = true;
  say_aside(where.line > 0 ? fmt::format("stopped at {}:{}. {}", files_.path_of(where.file),
                                         where.line, reason)
                           : std::string(reason));
  std::fflush(nullptr);
  _exit(1);
}

}  // namespace labrun::native
