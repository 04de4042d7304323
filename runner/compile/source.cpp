#include "compile/source.h"

#include <algorithm>
#include <cerrno>
#include <fstream>

#include "compile/source_text.h"
#include "compile/tokens.h"
#include "support/error.h"

namespace labrun {
namespace {

namespace fs = std::filesystem;

std::string read_up_to_limit(const fs::path& path) {
  std::error_code failure;
  const std::uintmax_t size = fs::file_size(path, failure);  // Fails for all but a regular file.
  std::ifstream file;
  if (!failure) {
    file.open(path, std::ios::binary);
    failure.assign(file ? 0 : errno, std::generic_category());
  }
  if (failure) {
    throw Error("cannot read {}: {}", path.string(), failure.message());
  }
  std::string text(std::min<std::uintmax_t>(size, max_source_bytes + 1), '\0');
  file.read(text.data(), static_cast<std::streamsize>(text.size()));
  text.resize(static_cast<std::size_t>(file.gcount()));
  return text;
}

// Any string counts, and not only one after #include, since a macro may hold the name.
std::vector<std::string> headers_named_in(const std::string& saved) {
  const std::string text = with_plain_lines(saved);
  std::vector<std::string> names;
  for (const Token& token : tokenise(text)) {
    if (token.kind == TokenKind::literal && token.text.size() > 2 && token.text[0] == '"') {
      const fs::path name =
          fs::path(token.text.substr(1, token.text.size() - 2)).lexically_normal();
      if (names_a_header(name)) {
        names.push_back(name.string());
      }
    }
  }
  return names;
}

}  // namespace

bool names_a_header(const fs::path& name) {
  return !name.has_parent_path() && is_among(name.extension().string(), {".h", ".cuh", ".hpp"});
}

Source read_source(const fs::path& path) {
  Source source{path, read_up_to_limit(path)};
  std::size_t bytes = source.text.size();
  std::vector<std::string> wanted = headers_named_in(source.text);
  while (!wanted.empty() && bytes <= max_source_bytes &&
         source.headers.size() <= max_source_headers) {
    const std::string name = std::move(wanted.back());
    wanted.pop_back();
    const fs::path beside = path.parent_path() / name;
    std::error_code missing;
    if (std::ranges::find(source.headers, name, &Header::name) == source.headers.end() &&
        fs::is_regular_file(fs::symlink_status(beside, missing))) {
      const Header& header = source.headers.emplace_back(Header{name, read_up_to_limit(beside)});
      bytes += header.text.size();
      std::ranges::move(headers_named_in(header.text), std::back_inserter(wanted));
    }
  }
  return source;
}

SourceTexts texts_of(const Source& source) {
  SourceTexts texts{{"", source.text}};
  for (const Header& header : source.headers) {
    texts.emplace(header.name, header.text);
  }
  return texts;
}

}  // namespace labrun
