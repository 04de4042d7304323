#include "grading/intake/hand_in.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <fstream>

#include "compile/source.h"
#include "grading/formats/names.h"
#include "support/files.h"
#include "support/lines.h"

namespace labrun::grading {
namespace {

constexpr std::size_t most_bytes_in_memory = std::size_t{16} << 20;
// Texts that are graded only if the instructor chooses them. Past these they are just not read.
constexpr std::size_t most_other_texts = 100;
constexpr std::size_t most_other_text_bytes = std::size_t{128} << 10;
constexpr std::size_t most_listed_files = 2 * most_handed_sources;
constexpr std::size_t most_installations = 64;

// Unwinds out of any depth of archives, so that nothing more of a bomb is inflated.
class PastLimit : public Error {
 public:
  using Error::Error;
};

bool leads_outside(std::string_view path) {
  return path.starts_with('/') || path.find("//") != std::string_view::npos ||
         std::ranges::count(split(path, '/'), "..") > 0;
}

bool is_source(const std::string& name) {
  return ends_as_cuda(name) || is_header(name) ||
         (name.find("notebook") != std::string::npos &&
          (name.ends_with(".txt") || name.ends_with(".md") || name.find('.') == std::string::npos));
}

bool is_other_text(const std::string& name) {
  return name.ends_with(".txt") || name.ends_with(".cpp") || name.ends_with(".c");
}

// The pages that Canvas and Moodle make of what a student typed, or of a link.
bool is_typed_entry(const std::string& name) {
  return name == "text.html" || name == "link.html" || name == "onlinetext.html";
}

bool holds_code_or_a_link(const std::string& page) {
  const std::size_t body = page.find("<body");
  return std::ranges::any_of(
      std::array{"__global__", "http://", "https://"}, [&](const char* sign) {
        return page.find(sign, body == std::string::npos ? 0 : body) != std::string::npos;
      });
}

std::string without_dots(std::string path) {
  while (path.starts_with("./")) {
    path.erase(0, 2);
  }
  return path;
}

std::string_view top_below(std::string_view folder, std::string_view path) {
  const std::string_view rest = path.starts_with(folder) ? path.substr(folder.size()) : "";
  return rest.substr(0, rest.find('/'));
}

}  // namespace

bool is_litter(std::string_view path) {
  static constexpr std::array names{"__MACOSX",    "Thumbs.db",    "desktop.ini",  "CMakeFiles",
                                    "__pycache__", "node_modules", "site-packages"};
  return std::ranges::any_of(split(path, '/'), [](const std::string& part) {
    return (part.starts_with('.') && part != "." && part != "..") || part.ends_with('~') ||
           std::ranges::count(names, part) > 0;
  });
}

bool ends_as_cuda(std::string_view name) {
  return folded(name).ends_with(".cu") || folded(name).ends_with(".cu.txt");
}

bool is_header(std::string_view name) {
  const std::string plain = folded(name);
  return plain.ends_with(".h") || plain.ends_with(".cuh") || plain.ends_with(".hpp");
}

bool HandInReader::take(const Entry& entry, const std::string& path, const SourceStore& store) {
  try {
    return hand_in_.refusal.empty() && take(entry, without_dots(path), store, 0);
  } catch (const PastLimit& limit) {
    hand_in_ = {.refusal = limit.what()};
    return false;
  }
}

bool HandInReader::take(const Entry& entry, const std::string& path, const SourceStore& store,
                        int depth) {
  count(entry, path);
  if (!leads_outside(path) && (is_litter(path) || is_installed(path))) {
    return false;
  }
  if (entry.kind == FileKind::folder) {
    return true;
  }
  HandedFile file{path};
  try {
    if (leads_outside(path)) {
      file.trouble = "its path leads out of the hand-in";
    } else if (entry.kind == FileKind::link) {
      file.trouble = "it is a link or a special file, and those are never followed";
    } else if (has_archive_extension(path)) {
      unpack(entry, path, store, depth);
      return false;
    } else if (file.name() == "course.yaml" && clones_.size() < most_installations) {
      clones_.emplace_back(file.folder());
    } else if (file.name() == "pyvenv.cfg" && environments_.size() < most_installations) {
      environments_.emplace_back(file.folder());
    } else {
      read(entry, file, store);
    }
  } catch (const Unreadable& damage) {
    file.trouble = fmt::format("it cannot be read ({})", damage.what());
  }
  file.hides_work |=
      !file.trouble.empty() && (has_archive_extension(path) || file.name().starts_with('('));
  if (hand_in_.files.size() < most_listed_files || !file.hash.empty()) {
    hand_in_.files.push_back(std::move(file));
  }
  return false;
}

void HandInReader::read(const Entry& entry, HandedFile& file, const SourceStore& store) {
  const std::string name = folded(file.name());
  if (is_source(name)) {
    // One byte past the compiler's limit is enough for it to say so.
    const std::string bytes = entry.read(max_source_bytes + 1);
    if (++sources_ > most_handed_sources) {
      throw PastLimit(fmt::format("it holds over {} sources", most_handed_sources));
    }
    if ((kept_bytes_ += bytes.size()) > most_kept_bytes) {
      throw PastLimit(fmt::format("it holds over {} MiB of sources", most_kept_bytes >> 20));
    }
    file.hash = store.put(bytes);
  } else if (is_typed_entry(name) && other_texts_++ < most_other_texts) {
    file.hides_work = holds_code_or_a_link(entry.read(most_other_text_bytes));
    file.trouble =
        file.hides_work ? "it is typed text or a link, which only a person can read" : "";
  } else if (is_other_text(name) && entry.size <= most_other_text_bytes &&
             other_texts_++ < most_other_texts) {
    file.hash = store.put(entry.read(most_other_text_bytes));
  }
}

void HandInReader::unpack(const Entry& entry, const std::string& path, const SourceStore& store,
                          int depth) {
  if (depth >= most_archive_depth) {
    throw Unreadable(fmt::format("archives may be nested {} deep", most_archive_depth));
  }
  if (entry.size > most_unpacked_bytes) {
    throw Unreadable(fmt::format("an archive may hold {} MiB", most_unpacked_bytes >> 20));
  }
  const auto visit = [&](const Entry& inner) {
    return take(inner, path + "/" + without_dots(inner.path), store, depth + 1);
  };
  const auto next_piece = [&] {
    std::string piece = entry.read(most_bytes_in_memory);
    count_unpacked(entry.costs_its_size ? 0 : piece.size());
    return piece;
  };
  std::string piece = next_piece();
  if (piece.size() < most_bytes_in_memory) {
    visit_archive_bytes(piece, visit);
    return;
  }
  const std::string spool = fmt::format("archive-{}", depth);
  const std::filesystem::path copy = store.scratch(spool) / "copy";
  try {
    for (std::ofstream out(copy, std::ios::binary); !piece.empty(); piece = next_piece()) {
      if (!(out << piece << std::flush)) {
        fail_to_write(copy);
      }
    }
    visit_archive(copy, visit);
  } catch (const Error&) {
    store.scratch(spool);
    throw;
  }
  store.scratch(spool);
}

void HandInReader::count(const Entry& entry, const std::string& path) {
  if (++entries_ > most_handed_entries) {
    throw PastLimit(fmt::format("it holds over {} files", most_handed_entries));
  }
  count_unpacked(entry.costs_its_size ? entry.size : 0);
  if (path.size() > most_path_bytes) {
    throw PastLimit(fmt::format("it has a path of over {} bytes", most_path_bytes));
  }
}

void HandInReader::count_unpacked(std::uint64_t bytes) {
  if (bytes > most_unpacked_bytes || (unpacked_bytes_ += bytes) > most_unpacked_bytes) {
    throw PastLimit(fmt::format("it unpacks to over {} MiB", most_unpacked_bytes >> 20));
  }
}

// The references, solutions and tests of a clone have the exercises' names, and are not the
// student's work. Nor is what Python installs.
bool HandInReader::is_installed(std::string_view path) const {
  static constexpr std::array of_labrun{"bench",   "build",     "cmake",     "CMakeLists.txt",
                                        "docs",    "graders",   "labrun",    "LICENSE",
                                        "runner",  "README.md", "run-tests", "CHANGELOG.md",
                                        "scripts", "solutions", "tests"};
  static constexpr std::array of_python{"bin", "include", "Include", "lib",       "lib64",
                                        "Lib", "Scripts", "share",   "pyvenv.cfg"};
  const auto is_of_clone = [&](const std::string& clone) {
    const std::string_view top = top_below(clone, path);
    return std::ranges::count(of_labrun, top) > 0 || top.ends_with(".json") ||
           top.ends_with(".toml") || top.ends_with(".yaml");
  };
  return std::ranges::any_of(clones_, is_of_clone) ||
         std::ranges::any_of(environments_, [&](const std::string& environment) {
           return std::ranges::count(of_python, top_below(environment, path)) > 0;
         });
}

HandIn HandInReader::finish() const {
  HandIn own = hand_in_;
  std::erase_if(own.files, [this](const HandedFile& file) { return is_installed(file.path); });
  std::ranges::stable_sort(own.files, {}, &HandedFile::path);
  return own;
}

}  // namespace labrun::grading
