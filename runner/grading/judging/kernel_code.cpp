#include "grading/judging/kernel_code.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <set>

#include "support/lines.h"
#include "support/lists.h"
#include "support/sha256.h"

namespace labrun::grading {
namespace {

// A vector addition has about 20 instructions, a naive transpose 30, and a tiled one 50 or more.
constexpr int fewest_instructions = 40;
constexpr int fewest_new_statements = 7;

std::string_view without_comment(std::string_view line) {
  return trimmed(line.substr(0, line.find("//")));
}

// Of the file and its headers, without spaces or comments.
std::vector<std::string> code_lines(const Source& source) {
  const std::string text = source.text + "\n" + joined(source.headers, "\n", &Header::text);
  return mapped(lines_of(text),
                [](std::string_view line) { return replaced(without_comment(line), " ", ""); });
}

bool is_of_a_word(char character) {
  return std::isalnum(static_cast<unsigned char>(character)) != 0 || character == '_' ||
         character == '$';
}

// Numbers the names that come from the source, in the order in which they appear.
class Renamer {
 public:
  explicit Renamer(const std::vector<KernelResources>& kernels) {
    for (const KernelResources& kernel : kernels) {
      kernels_.insert(kernel.kernel);
    }
  }

  std::string renamed(std::string_view line) {
    std::string plain;
    while (!line.empty()) {
      const auto length =
          static_cast<std::size_t>(std::ranges::find_if_not(line, is_of_a_word) - line.begin());
      const std::string word(line.substr(0, std::max<std::size_t>(length, 1)));
      line.remove_prefix(word.size());
      const bool is_name = word.starts_with('_') || word.starts_with('$') ||
                           kernels_.contains(word.substr(0, word.rfind("_param_")));
      plain += is_name ? fmt::format("#{}", numbers_.emplace(word, numbers_.size()).first->second)
                       : word;
    }
    return plain;
  }

 private:
  std::set<std::string> kernels_;
  std::map<std::string, std::size_t> numbers_;
};

}  // namespace

std::string kernel_code_of(const Compilation& optimised) {
  Renamer renamer(optimised.kernels);
  std::string code;
  int instructions = 0;
  // Declarations, line numbers and debugging sections all begin with a dot.
  for (const std::string_view whole : lines_of(optimised.ptx)) {
    const std::string_view line = without_comment(whole);
    if (line.ends_with(';') && !line.starts_with('.')) {
      code += renamer.renamed(line);
      ++instructions;
    }
  }
  return instructions < fewest_instructions ? "" : sha256(code);
}

bool adds_enough(const Source& source, const Source& starter) {
  const std::vector<std::string> starter_lines = code_lines(starter);
  const std::set<std::string> given(starter_lines.begin(), starter_lines.end());
  std::ptrdiff_t statements = 0;
  for (const std::string& code : code_lines(source)) {
    // Statements are counted, so that joining lines hides nothing.
    if (!given.contains(code)) {
      statements += std::ranges::count(code, ';');
    }
  }
  return statements >= fewest_new_statements;
}

}  // namespace labrun::grading
