#include "compile/preprocessing.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "compile/directives.h"
#include "compile/nvrtc_run.h"
#include "compile/stand_ins.h"

namespace labrun {
namespace {

constexpr std::string_view branch_warning = "labrun_branch";

std::string replacement_for(const Directive& directive, const std::string& written,
                            const std::vector<StudentFile>& files) {
  if (directive.starts_branch() || directive.closes_group()) {
    return fmt::format("{}\n#line {}\n#warning {}", written, directive.line, branch_warning);
  }
  if (directive.header == "cassert") {
    return "#include <assert.h>";
  }
  if (is_read_ahead(directive.header)) {
    return "";
  }
  const bool is_own = std::ranges::any_of(files, [&](const StudentFile& file) {
    return !file.name.empty() &&
           (directive.header == file.name || directive.header == "./" + file.name);
  });
  return directive.header.empty() || is_own
             ? written
             : without_mark_warnings(fmt::format("#line {}\n{}", directive.line, written));
}

}  // namespace

std::string without_mark_warnings(const std::string& includes) {
  return fmt::format("#pragma nv_diag_suppress {0}, {1}\n{2}\n#pragma nv_diag_default {0}, {1}",
                     host_mark_warning, device_mark_warning, includes);
}

std::string text_for_nvrtc(const StudentFile& file, const std::vector<StudentFile>& files) {
  std::string text;
  std::size_t copied = 0;
  for (const Directive& directive : directives_in(file.text)) {
    const std::string written = file.text.substr(directive.start, directive.end - directive.start);
    if (const std::string lines = replacement_for(directive, written, files); lines != written) {
      text += file.text.substr(copied, directive.start - copied);
      text += fmt::format("{}\n#line {}", lines, directive.last_line + 1);
      copied = directive.end;
    }
  }
  return text + file.text.substr(copied);
}

StudentFile without_skipped_branches(StudentFile file, const std::vector<LoggedError>& warnings) {
  std::set<int> passed;
  for (const LoggedError& warning : warnings) {
    if (warning.text.ends_with(branch_warning) && warning.places[0].path == path_of(file)) {
      passed.insert(warning.places[0].line);
    }
  }
  // After a fatal error the log ends early, so a branch is skipped only if its #endif was passed.
  using Range = std::pair<std::size_t, std::size_t>;
  std::vector<std::vector<Directive>> groups;
  std::vector<Range> skipped;
  const std::string original = file.text;
  for (const Directive& directive : directives_in(original)) {
    if (directive.opens_group()) {
      groups.emplace_back();
    }
    if (groups.empty() || !(directive.starts_branch() || directive.closes_group())) {
      continue;
    }
    std::vector<Directive>& group = groups.back();
    group.push_back(directive);
    if (directive.closes_group()) {
      for (std::size_t i = 0; i + 1 < group.size() && passed.contains(directive.line); ++i) {
        if (!passed.contains(group[i].line)) {
          skipped.emplace_back(group[i].end, group[i + 1].start);
        }
      }
      groups.pop_back();
    }
  }
  for (const auto& [first, end] : skipped) {
    blank(file.text, first, end);
  }
  return file;
}

bool has_balanced_branches(const StudentFile& file) {
  const std::vector<Token> tokens = code_tokens(file.text);
  auto token = tokens.begin();
  int depth = 0;
  std::vector<int> depths;
  for (const Directive& directive : directives_in(file.text)) {
    for (; token != tokens.end() && token->offset < directive.start; ++token) {
      if (!token->in_directive) {
        depth += is_among(token->text, {"{", "("}) ? 1 : is_among(token->text, {"}", ")"}) ? -1 : 0;
      }
    }
    if (directive.opens_group()) {
      depths.push_back(depth);
    } else if (directive.starts_branch() || directive.closes_group()) {
      if (depths.empty() || depths.back() != depth) {
        return false;
      }
      depths.resize(depths.size() - (directive.closes_group() ? 1 : 0));
    }
  }
  return true;
}

}  // namespace labrun
