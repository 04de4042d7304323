#include "grading/intake/copies.h"

#include <algorithm>
#include <set>

#include "compile/source_text.h"
#include "compile/tokens.h"
#include "grading/formats/names.h"
#include "support/files.h"
#include "support/sha256.h"

namespace labrun::grading {
namespace {

std::string hash_of_tokens(const std::string& saved, bool renames) {
  // Swapping two of these makes another program.
  static const std::set<std::string_view> fixed{
      "threadIdx", "blockIdx", "blockDim", "gridDim", "x",   "y",     "z",   "int", "unsigned",
      "size_t",    "float",    "double",   "if",      "for", "while", "min", "max", "solve"};
  const std::string text = with_plain_lines(saved);
  std::map<std::string_view, std::size_t> numbers;
  std::string code;
  for (const Token& token : code_tokens(text)) {
    const bool is_chosen = renames && token.kind == TokenKind::name &&
                           !fixed.contains(token.text) && !token.text.starts_with("__");
    code += is_chosen
                ? "@" + std::to_string(numbers.emplace(token.text, numbers.size()).first->second)
                : std::string(token.text);
    code += '\n';
  }
  return sha256(code);
}

}  // namespace

std::string code_of(const std::string& text) {
  return hash_of_tokens(text, false);
}

std::string shape_of(const std::string& text) {
  return hash_of_tokens(text, true);
}

bool has_the_headers_of(const Source& source, const Source& other) {
  return std::ranges::all_of(source.headers, [&](const Header& header) {
    const auto given = std::ranges::find(other.headers, header.name, &Header::name);
    return given != other.headers.end() && code_of(given->text) == code_of(header.text);
  });
}

CourseCode::CourseCode(const Selection& selection) {
  const Course& course = *selection.course;
  for (const Exercise* exercise : course.exercises()) {
    const Source& starter = starters_[exercise] = read_source(course.starter_file(*exercise));
    by_starter_code_.emplace(code_of(starter.text), exercise);
  }
  for (const Exercise* exercise : selection.exercises) {
    const std::filesystem::path reference = load_problem(*exercise).reference;
    references_[{exercise->id(), shape_of(read_file(reference))}] =
        reference.lexically_relative(course.root).string();
  }
}

void CourseCode::recognise(const Source& source, const Exercise& exercise,
                           Submission& submission) const {
  const std::string code = code_of(source.text);
  if (code == code_of(starter(exercise).text)) {
    submission.starter = has_the_headers_of(source, starter(exercise));
    return;
  }
  // An honest answer can have the code that the next exercise starts from, but not its comments.
  const auto [first, last] = by_starter_code_.equal_range(code);
  for (auto other = first; other != last; ++other) {
    if (squeezed(source.text).find(squeezed(starter(*other->second).text)) != std::string::npos) {
      submission.borrowed = other->second->id();
    }
  }
  if (const auto reference = references_.find({exercise.id(), shape_of(source.text)});
      reference != references_.end()) {
    submission.copy_of = reference->second;
  }
}

}  // namespace labrun::grading
