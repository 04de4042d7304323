#include "compile/stand_ins.h"

#include <fmt/core.h>

#include <algorithm>

#include "compile/directives.h"
#include "compile/scanning.h"

namespace labrun {
namespace {

using namespace scanning;

using Includes = std::map<std::string, std::string, std::less<>>;

// For each header, the #include lines of its stand-ins.
const Includes& stand_ins() {
  static const auto by_header = [] {
    Includes includes;
    for (const std::string_view line : lines_of(compile_file("stand_ins.txt"))) {
      const std::vector<std::string_view> words = words_in(line);
      for (const std::string_view header : std::span(words).subspan(1)) {
        includes[std::string(header)] += fmt::format("#include <labrun/{}.cuh>\n", words[0]);
      }
    }
    return includes;
  }();
  return by_header;
}

bool is_taken_out(std::string_view entry) {
  return !has(entry, ".");
}

// The entry for the header itself, or else for its folder.
Includes::const_iterator entry_for(std::string_view header) {
  auto entry = stand_ins().find(header);
  for (std::size_t slash = header.find('/');
       entry == stand_ins().end() && slash != std::string_view::npos;
       slash = header.find('/', slash + 1)) {
    entry = stand_ins().find(header.substr(0, slash + 1));
  }
  return entry;
}

// Under NVRTC the other headers of the toolkit may declare int64_t themselves, as `long long`.
bool leaves_integers_alone(std::string_view header) {
  const auto entry = entry_for(header);
  return entry != stand_ins().end()
             ? !has(entry->second, "/cub.cuh")
             : is_among(header, {"cuda.h", "cuda_fp16.h", "cuda_bf16.h", "cuda_fp8.h", "mma.h",
                                 "math_constants.h", "cuComplex.h"});
}

}  // namespace

std::string_view compile_file(std::string_view name) {
  return text_of(compile_files(), name);
}

std::map<std::string, std::string> stand_in_headers() {
  std::map<std::string, std::string> headers(stand_ins().begin(), stand_ins().end());
  std::erase_if(headers, [](const auto& header) { return is_taken_out(header.first); });
  return headers;
}

bool is_read_ahead(std::string_view header) {
  const auto entry = entry_for(header);
  return entry != stand_ins().end() && is_taken_out(entry->first);
}

bool is_in_stand_ins(std::string_view name) {
  return std::ranges::any_of(compile_files(), [&](const EmbeddedFile& file) {
    return file.name.ends_with(".cuh") && has(file.text, name) &&
           std::ranges::count(code_tokens(file.text), name, &Token::text) > 0;
  });
}

std::string opening_for(const std::vector<StudentFile>& files) {
  std::string includes = "#include <labrun/prelude.cuh>\n";
  bool own_integers = true;
  for (const StudentFile& file : files) {
    // nvcc's own prelude brings these along.
    if (has(file.text, "std")) {
      includes += "#include <labrun/limits.cuh>\n#include <labrun/type_traits.cuh>\n";
    }
    for (const Directive& directive : directives_in(file.text)) {
      if (is_read_ahead(directive.header)) {
        includes += entry_for(directive.header)->second;
      }
      const bool is_own = !directive.header.empty() &&
                          std::ranges::count(files, directive.header, &StudentFile::name) > 0;
      own_integers = own_integers && (directive.word != "include" || is_own ||
                                      leaves_integers_alone(directive.header));
    }
  }
  return fmt::format("#define LABRUN_INT64 {}\n{}", own_integers ? "long" : "long long", includes);
}

}  // namespace labrun
