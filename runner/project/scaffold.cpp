#include "project/scaffold.h"

#include <algorithm>
#include <cctype>
#include <set>

#include "support/error.h"
#include "support/files.h"

namespace labrun {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t longest_name = 64;

bool is_taken(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(fs::symlink_status(path, ignored));
}

}  // namespace

void Scaffold::add_source(const fs::path& path, const Source& source, const std::string& purpose) {
  add({path, source.text, purpose});
  for (const Header& header : source.headers) {
    if (std::ranges::count(files_, path.parent_path() / header.name, &File::path) == 0) {
      add({path.parent_path() / header.name, header.text, "a header that it includes"});
    }
  }
}

void Scaffold::write(const std::function<void()>& test) const {
  std::set<fs::path, std::greater<>> made;  // Each folder comes after what is in it.
  for (const File& file : files_) {
    if (is_taken(file.path) && (!fs::is_regular_file(file.path) ||
                                read_file(file.path) != file.replaces.value_or(file.text))) {
      throw Error(
          "{} already exists, and labrun never overwrites a file. Move it, or choose another name.",
          file.path.string());
    }
    for (fs::path path = file.path; !is_taken(path); path = path.parent_path()) {
      made.insert(path);
    }
  }
  try {
    for (const File& file : files_) {
      if (file.replaces || made.contains(file.path)) {
        write_file(file.path, file.text);
      }
    }
    test();
  } catch (const Error&) {
    for (const fs::path& path : made) {
      std::error_code never_made;
      fs::remove(path, never_made);
    }
    for (const File& file : files_) {
      if (file.replaces && read_file(file.path) == file.text) {
        write_file(file.path, *file.replaces);
      }
    }
    throw;
  }
}

void require_plain_name(const std::string& name, const std::string& kind) {
  const auto is_plain = [](unsigned char character) {
    return std::isalnum(character) != 0 || character == '_' || character == '-';
  };
  if (name.empty() || name.size() > longest_name || !std::ranges::all_of(name, is_plain) ||
      std::isalpha(static_cast<unsigned char>(name.front())) == 0) {
    throw Error(
        "'{}' cannot name {}. A name starts with a letter, and has at most {} "
        "letters, digits, '_' and '-', as in row_norm.",
        name, kind, longest_name);
  }
}

}  // namespace labrun
