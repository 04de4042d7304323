#include "compile/diagnostics.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "compile/causes.h"
#include "compile/library_names.h"
#include "compile/nvrtc_run.h"
#include "compile/scanning.h"
#include "compile/tokens.h"
#include "compile/toolkit.h"
#include "support/error.h"
#include "support/saved_text.h"

namespace labrun {
namespace {

using namespace scanning;

constexpr std::size_t max_quoted_bytes = 400;
constexpr std::string_view manual = "docs/student/writing-solve.md lists what a file may use.";
constexpr std::string_view include_rule =
    "A file can include the usual C and C++ headers, the CUDA toolkit's, and .h, .cuh or .hpp "
    "files of your own that lie in the same folder (not links to them).";

struct Advice {
  std::string_view when;  // A part of NVRTC's text.
  std::string_view then;
};

constexpr std::array advice{
    Advice{"comment unclosed", "End it with */."},
    Advice{"is undefined",
           "Check its spelling, and that it is declared before this line and in a block that is "
           "still open here."},
    Advice{"must have a constant value",
           "An array's size and a template's argument must be known when the file is compiled: use "
           "a constexpr value or a #define. For a size known only at run time, use cudaMalloc, "
           "or `extern __shared__` in a kernel."},
    Advice{"dynamic initialization is not supported",
           "Give the variable a constant first value, or none, and set it inside a function."},
    Advice{"call must be configured",
           "Launch a kernel with its grid and block, as in kernel<<<blocks, threads>>>(...)."},
    Advice{"must have integral or unscoped enum type",
           "An index, and each side of %, must be a whole number such as an int."},
    Advice{"must be a modifiable lvalue",
           "The left side of = cannot be written: it may be const, as an input is."},
    Advice{"namespace \"std\" has no member", "Check its spelling."},
};

std::optional<std::string> not_offered(std::string_view name) {
  if (const std::optional<std::string_view> library = library_of(name)) {
    return fmt::format(
        "labrun does not offer {} (`{}`): the exercise is to write the kernel yourself. {}",
        *library, name, manual);
  }
  if (name.size() > 4 && name.starts_with("cuda") && name[4] >= 'A' && name[4] <= 'Z') {
    return fmt::format(
        "`{}` is neither declared in this file nor a part of the CUDA runtime. Check its spelling.",
        name);
  }
  return std::nullopt;
}

bool is_ours(std::string_view path) {
  return path.starts_with("/labrun/") ||
         std::ranges::any_of(toolkit_include_folders(), [&](const std::filesystem::path& folder) {
           return std::filesystem::path(path).lexically_normal().string().starts_with(
               folder.string() + "/");
         });
}

std::string as_sentence(const LoggedError& error) {
  std::string text = as_utf8(std::string_view(error.text).substr(0, max_quoted_bytes));
  // These name lines of files that the student has never seen.
  for (std::size_t note = text.find(" (declared at line "); note != std::string::npos;
       note = text.find(" (declared at line ", note + 1)) {
    const std::string_view place = between(std::string_view(text).substr(note), "(", ")");
    if (has(place, " of ")) {
      text.erase(note, place.size() + 3);
    }
  }
  text.erase(text.find_last_not_of(":. ") + 1);
  if (!text.empty() && text[0] >= 'a' && text[0] <= 'z') {
    text[0] = static_cast<char>(text[0] - 'a' + 'A');
  }
  if (!error.argument_types.empty()) {
    text += "; the arguments here are " + as_utf8(error.argument_types.substr(0, max_quoted_bytes));
  }
  return text + ".";
}

// `word` is the token that the error points at.
std::string message_for(const LoggedError& error, std::string_view word,
                        const std::vector<StudentFile>& files) {
  const std::string_view quoted = between(error.text, "\"", "\"");
  if (has(error.text, "open source file")) {
    return not_offered(quoted).value_or(
        fmt::format("labrun has no header \"{}\". {}", quoted, include_rule));
  }
  if (has(error.text, "is undefined") || has(error.text, "name") ||
      has(error.text, "has no member")) {
    if (auto message = not_offered(has(error.text, "is undefined") ? quoted : word)) {
      return *message;
    }
    if (const std::optional<std::string_view> header = header_to_include_for(word, files)) {
      return fmt::format("{} Add #include <{}> at the top{}.", as_sentence(error), *header,
                         has(error.text, "\"std\"") ? "" : ", and write std:: before the name");
    }
  }
  if (quoted == "cudaStream_t" && has(error.text, "parameter of type \"size_t\"")) {
    return as_sentence(error) +
           " A launch takes its stream fourth, after the bytes of shared memory: kernel<<<blocks, "
           "threads, 0, stream>>>(...).";
  }
  for (const Advice& row : advice) {
    if (has(error.text, row.when)) {
      return fmt::format("{} {}", as_sentence(error), row.then);
    }
  }
  return as_sentence(error);
}

Finding at_end_of_source(const StudentFile& file) {
  const std::vector<Token> tokens = code_tokens(file.text);
  return {FindingKind::compile_error,
          "The file ends in the middle of a declaration. Look for a missing ; or ) here.",
          file.place_of(tokens.empty() ? 0 : tokens.back().end())};
}

Finding in_student_file(const LoggedError& error, const StudentFile& file,
                        const std::vector<StudentFile>& files) {
  const int line = error.places[0].line;
  if (std::optional<Finding> pasted = pasted_character(file, line)) {
    return *pasted;
  }
  const std::size_t offset = file.offset_of(line, error.caret.value_or(0));
  const std::vector<Token> tokens = code_tokens(file.text);
  const auto token = std::ranges::lower_bound(tokens, offset, {}, &Token::offset);
  // NVRTC notices a missing semicolon at the next token, which is often lines further down.
  if (error.text.starts_with("expected a \";\"")) {
    const auto previous = std::find_if(std::make_reverse_iterator(token), tokens.rend(),
                                       [](const Token& earlier) { return !earlier.in_directive; });
    if (previous != tokens.rend() && file.place_of(previous->offset).line < line) {
      return {FindingKind::compile_error,
              "A semicolon is missing at the end of this statement. Add a ; here.",
              file.place_of(previous->end())};
    }
  }
  // In a macro's arguments, the error points at the macro.
  const auto library = std::find_if(token, tokens.end(), [&](const Token& later) {
    return later.offset >= file.offset_of(line + 1) || library_of(later.text);
  });
  const bool names_library = has(error.text, "name") && library != tokens.end() &&
                             library->offset < file.offset_of(line + 1);
  const auto culprit = names_library ? library : token;
  Finding finding{FindingKind::compile_error,
                  message_for(error, culprit == tokens.end() ? "" : culprit->text, files),
                  file.place_of(offset)};
  finding.where.column = error.caret ? finding.where.column : 0;
  return finding;
}

// The log does not say which #include led to a header, so take the one that shares most of its
// path.
SourceLine include_that_led_to(std::string_view path, const std::vector<StudentFile>& files) {
  SourceLine best;
  int best_score = 0;
  for (const StudentFile& file : files) {
    int number = 0;
    for (const std::string_view line : lines_of(file.text)) {
      ++number;
      if (!trimmed(line).starts_with('#') || !has(line, "include")) {
        continue;
      }
      const std::string_view name =
          has(line, "<") ? between(line, "<", ">") : between(line, "\"", "\"");
      const int score = name.empty()                                          ? 2
                        : path.ends_with(name)                                ? 4
                        : has(path, name.substr(0, name.find_first_of("/."))) ? 3
                                                                              : 1;
      if (score >= best_score) {
        best_score = score;
        best = {number, 0, file.name};
      }
    }
  }
  return best;
}

}  // namespace

Finding explain_source_error(const LoggedError& error, const std::vector<StudentFile>& files) {
  const std::string& path = error.places[0].path;
  const std::string_view header = between(error.text, "\"", "\"");
  if (has(error.text, "open source file") &&
      (is_ours(path) || is_among(header, {"curand.h", "curand_kernel.h"}))) {
    throw Unsupported(
        "This file needs the header \"{}\", which nvcc has and labrun's copy of CUDA lacks. That "
        "limit is labrun's, and no mistake in the file.",
        header);
  }
  if (const StudentFile* file = file_at(files, path)) {
    return in_student_file(error, *file, files);
  }
  if (path == epilogue_path) {
    return at_end_of_source(files[0]);
  }
  if (!is_ours(path)) {  // Only without confinement. Its text could quote the file.
    return {FindingKind::compile_error, std::string(include_rule),
            include_that_led_to(path, files)};
  }
  for (const LoggedPlace& place : error.places) {
    if (const StudentFile* file = file_at(files, place.path)) {
      return {FindingKind::compile_error,
              "The library code that this line uses does not compile with these types or values. " +
                  as_sentence(error),
              {place.line, 0, file->name}};
    }
  }
  if (has(path, "/thrust/") || has(path, "/cub/device/")) {
    return {FindingKind::compile_error,
            not_offered(has(path, "/thrust/") ? "thrust" : "cub/device").value_or(""),
            include_that_led_to(path, files)};
  }
  return {FindingKind::compile_error,
          fmt::format("A header that this file includes does not compile. {} A macro defined above "
                      "it may clash with one of its names, or it may be for host code only.",
                      as_sentence(error)),
          include_that_led_to(path, files)};
}

std::optional<Finding> unclosed_brace(const std::vector<LoggedError>& errors,
                                      const StudentFile& file) {
  std::vector<std::size_t> open;
  for (const Token& token : code_tokens(file.text)) {
    if (token.text == "{" && !token.in_directive) {
      open.push_back(token.offset);
    } else if (token.text == "}" && !token.in_directive && !open.empty()) {
      open.pop_back();
    }
  }
  const bool nvrtc_agrees = std::ranges::any_of(
      errors, [](const LoggedError& error) { return has(error.text, "expected a \"}\""); });
  if (open.empty() || !nvrtc_agrees) {
    return std::nullopt;
  }
  return Finding{FindingKind::compile_error,
                 "This { is never closed. A } is missing somewhere below it.",
                 file.place_of(open.back())};
}

std::vector<Finding> forbidden_includes(const std::vector<StudentFile>& files) {
  std::vector<Finding> findings;
  for (const StudentFile& file : files) {
    const std::vector<Token> tokens = code_tokens(file.text);
    for (std::size_t i = 0; i + 2 < tokens.size() && findings.empty(); ++i) {
      const std::string_view word = tokens[i].text;
      const bool asks = word.starts_with("__has_include") || word == "__has_embed";
      const bool reads =
          i > 0 && tokens[i - 1].text == "#" && (word.starts_with("include") || word == "embed");
      if (!tokens[i].in_directive || (!asks && !reads)) {
        continue;
      }
      const std::string_view rest =
          std::string_view(file.text).substr(tokens[i + (asks ? 2 : 1)].offset);
      const std::string_view name = rest.substr(1, rest.find_first_of("\">\n", 1) - 1);
      if ((rest[0] == '"' || rest[0] == '<') && (name.starts_with('/') || has(name, "../"))) {
        findings.push_back(
            {FindingKind::compile_error,
             fmt::format("This path leads out of the file's folder. {}", include_rule),
             file.place_of(tokens[i + 1].offset)});
      }
    }
  }
  return findings;
}

}  // namespace labrun
