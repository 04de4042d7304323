#include "export/bundle.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "compile/directives.h"
#include "compile/rewrite.h"
#include "support/error.h"
#include "support/lines.h"

namespace labrun {
namespace {

// Headers that include each other many times over could grow without bound.
constexpr std::size_t max_bundle_bytes = 16 * max_source_bytes;

// Blanking leaves long runs of spaces and of empty lines.
std::string tidied(std::string_view text) {
  std::string tidy;
  for (std::string_view line : lines_of(text)) {
    line = line.substr(0, line.find_last_not_of(" \t") + 1);
    if (!line.empty() || !tidy.ends_with("\n\n")) {
      tidy.append(line) += '\n';
    }
  }
  return tidy;
}

class Bundler {
 public:
  explicit Bundler(const Source& source) : files_(rewrite_for_nvcc(source)) {}

  Bundle run() {
    add(0);
    bundle_.code = tidied(bundle_.code);
    for (const StudentFile& file : files_) {
      bundle_.makes_streams |= file.text.find("cudaStreamCreate") != std::string::npos;
    }
    return bundle_;
  }

 private:
  void add(std::size_t file) {
    if (!open_.insert(file).second) {
      return;  // It compiled, so a guard ends this cycle.
    }
    const std::string_view text = files_[file].text;
    const std::string guard = fmt::format("LABRUN_HEADER_{}", file);
    bool once = false;
    std::size_t copied = 0;
    for (const Directive& directive : directives_in(text)) {
      const std::optional<std::size_t> header = note(directive);
      const bool says_once = directive.word == "pragma" && directive.operand.text == "once";
      if (!header && !says_once) {
        continue;
      }
      bundle_.code += text.substr(copied, directive.start - copied);
      copied = directive.end;
      if (header) {
        bundle_.code += fmt::format("// From {}:\n", directive.operand.text);
        add(*header);
      } else if (!std::exchange(once, true)) {
        bundle_.code += fmt::format("#ifndef {0}\n#define {0}", guard);
        bundle_.undefs += fmt::format("#undef {}\n", guard);
      }
    }
    bundle_.code += fmt::format("{}\n{}", text.substr(copied), once ? "#endif\n" : "");
    if (bundle_.code.size() > max_bundle_bytes) {
      throw Error("these headers include each other too many times over to go into one file.");
    }
    open_.erase(file);
  }

  // Keeps what the directive leaves behind, and returns the file of ours that it includes, if any.
  std::optional<std::size_t> note(const Directive& directive) {
    const std::string_view operand = directive.operand.text;
    if (directive.word == "define") {
      bundle_.undefs += fmt::format("#undef {}\n", operand);
    }
    if (directive.word != "include") {
      return std::nullopt;
    }
    if (directive.operand.kind == TokenKind::name) {
      throw Error(
          "an export cannot follow `#include {}`. Write the header's name in place of the macro.",
          operand);
    }
    const std::filesystem::path name = directive.header;
    const auto own =
        std::ranges::find(files_, name.lexically_normal().string(), &StudentFile::name);
    if (operand != "<" && own != files_.end()) {
      return own - files_.begin();
    }
    bundle_.includes += fmt::format("#include <{}>\n", name.string());
    return std::nullopt;
  }

  std::vector<StudentFile> files_;
  std::set<std::size_t> open_;
  Bundle bundle_;
};

}  // namespace

Bundle bundle(const Source& source) {
  return Bundler(source).run();
}

}  // namespace labrun
