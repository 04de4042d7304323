#include "compile/outlined_file.h"

#include <algorithm>

#include "compile/nvrtc_run.h"
#include "compile/preprocessing.h"
#include "compile/scanning.h"
#include "support/lists.h"

namespace labrun {

OutlinedFile::OutlinedFile(const StudentFile& student_file,
                           const std::vector<LoggedError>& warnings)
    : file(without_skipped_branches(student_file, warnings)),
      tokens(code_tokens(file.text)),
      declarations(declarations_in(tokens)) {
  int line = 1;
  std::size_t counted = 0;
  for (const Token& token : tokens) {
    line += static_cast<int>(std::ranges::count(
        std::string_view(file.text).substr(counted, token.offset - counted), '\n'));
    counted = token.offset;
    lines_.push_back(line);
    // These hold even if the file has turned the warnings off.
    marks_.push_back({!token.in_directive && token.text == "__host__",
                      !token.in_directive && is_among(token.text, {"__device__", "__global__",
                                                                   "__constant__", "__shared__"})});
  }
  const std::string path = path_of(file);
  for (const LoggedError& warning : warnings) {
    const bool host = warning.number == host_mark_warning;
    const bool device =
        warning.number == device_mark_warning && scanning::has(warning.text, "labrun_device");
    if ((!host && !device) || warning.places[0].path != path) {
      continue;
    }
    const std::size_t token = token_at(warning.places[0].line, warning.caret.value_or(0));
    if (token < tokens.size() && !tokens[token].in_directive) {
      (host ? marks_[token].host : marks_[token].device) = true;
    }
  }
}

std::string_view OutlinedFile::text_at(std::size_t token) const {
  return token < tokens.size() ? tokens[token].text : "";
}

std::size_t OutlinedFile::token_at(int line, std::size_t byte) const {
  auto token = static_cast<std::size_t>(std::ranges::lower_bound(lines_, line) - lines_.begin());
  if (token == tokens.size() || lines_[token] != line) {
    return token;
  }
  const std::size_t line_start = file.text.rfind('\n', tokens[token].offset) + 1;
  while (token < tokens.size() && lines_[token] == line &&
         tokens[token].end() <= line_start + byte) {
    ++token;
  }
  return token;
}

const Declaration* OutlinedFile::declaration_around(std::size_t token) const {
  const Declaration* innermost = nullptr;
  for (const Declaration& declaration : declarations) {
    if (declaration.first <= token && token <= declaration.last) {
      innermost = &declaration;
    }
  }
  return innermost;
}

std::size_t OutlinedFile::statement_start(std::size_t token) const {
  while (token > 0 && !tokens[token - 1].in_directive &&
         !is_among(text_at(token - 1), {";", "{", "}"})) {
    --token;
  }
  return token;
}

Space OutlinedFile::space_of(const Declaration& declaration) const {
  Marks all;
  for (std::size_t token = declaration.first; token < declaration.body; ++token) {
    const Marks marks = marks_[token];
    // A macro with arguments may hold whole functions, each with marks of its own.
    if ((marks.host || marks.device) && text_at(token + 1) == "(" &&
        !text_at(token).starts_with("__")) {
      return Space::either;
    }
    all = {all.host || marks.host, all.device || marks.device};
  }
  return !all.device ? Space::host : all.host ? Space::either : Space::device;
}

bool OutlinedFile::has_marks(std::size_t first, std::size_t end) const {
  for (std::size_t token = first; token < std::min(end, tokens.size()); ++token) {
    if (marks_[token].host || marks_[token].device) {
      return true;
    }
  }
  return false;
}

Outlines::Outlines(const std::vector<StudentFile>& student_files, std::string_view log) {
  const std::vector<LoggedError> warnings = warnings_in(log);
  for (const StudentFile& file : student_files) {
    files.emplace_back(file, warnings);
  }
}

const OutlinedFile* Outlines::at(std::string_view path) const {
  if (!path.starts_with(student_folder)) {
    return nullptr;
  }
  const std::string_view name = path.substr(student_folder.size());
  const auto found = std::ranges::find_if(files, [&](const OutlinedFile& outlined) {
    return name == (outlined.file.name.empty() ? checked_file_name : outlined.file.name);
  });
  return found == files.end() ? nullptr : &*found;
}

bool Outlines::mention(std::string_view word) const {
  return std::ranges::any_of(files, [&](const OutlinedFile& outlined) {
    return std::ranges::find(outlined.tokens, word, &Token::text) != outlined.tokens.end();
  });
}

std::vector<StudentFile> Outlines::texts() const {
  return mapped(files, &OutlinedFile::file);
}

}  // namespace labrun
