#include "grading/intake/layout.h"

#include "grading/formats/names.h"
#include "grading/intake/hand_in.h"
#include "grading/intake/wrapper.h"

namespace labrun::grading {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_metadata_bytes = std::size_t{128} << 20;

std::string without_extensions(const std::string& archive) {
  const fs::path stem = fs::path(archive).stem();
  return (folded(stem.extension().string()) == ".tar" ? stem.stem() : stem).string();
}

}  // namespace

std::string_view plain_path(const Entry& entry) {
  std::string_view path = entry.path;
  while (path.starts_with("./")) {
    path.remove_prefix(2);
  }
  return path == "." ? "" : path;
}

void visit_download(const fs::path& download, const EntryVisitor& visit) {
  if (!fs::exists(download)) {
    throw Error("there is no folder or zip {}.", download.string());
  }
  try {
    (fs::is_directory(download) ? visit_folder : visit_archive)(download, visit);
  } catch (const Unreadable& damage) {
    throw Error(
        "cannot read {}: {}. Give a folder for each student inside one folder, or the whole zip "
        "from Canvas, Moodle or Gradescope; if this is that zip, download it again.",
        download.string(), damage.what());
  }
}

Layout::Layout(const fs::path& download, const Course& course, NamesById roster)
    : roster_(std::move(roster)) {
  const ClassLevel level = find_class_level(download, course);
  wrapper_ = level.wrapper;
  platform_ = level.platform;
  if (platform_ == Platform::gradescope) {
    visit_download(download, [&](const Entry& entry) {
      if (entry.kind == FileKind::file &&
          plain_path(entry) == wrapper_ + std::string(gradescope_metadata)) {
        submitters_ = read_gradescope_metadata(entry.read(most_metadata_bytes));
      }
      return wrapper_.starts_with(entry.path + "/");
    });
  }
}

bool Layout::is_packaging(const Entry& entry) const {
  const std::string path(plain_path(entry));
  return wrapper_.starts_with(path.empty() || path.ends_with('/') ? path : path + "/") ||
         (platform_ == Platform::gradescope && path == wrapper_ + std::string(gradescope_metadata));
}

std::optional<Ownership> Layout::owner_of(const Entry& entry) const {
  std::string_view path = plain_path(entry);
  if (!path.starts_with(wrapper_)) {
    return std::nullopt;
  }
  path.remove_prefix(wrapper_.size());
  const std::size_t slash = path.find('/');
  const bool is_folder = slash != std::string_view::npos || entry.kind == FileKind::folder;
  const std::string top(path.substr(0, slash));
  const std::string rest(slash == std::string_view::npos ? "" : path.substr(slash + 1));
  if (top.empty() || top == ".." || is_litter(top)) {
    return std::nullopt;
  }

  std::optional<NamedFile> named;
  if (platform_ == Platform::canvas) {
    named = read_canvas_name(top, roster_);
  } else if (platform_ == Platform::moodle) {
    named = read_moodle_name(top);
  }
  if (named) {
    const std::string joint = named->file.empty() || rest.empty() ? "" : "/";
    const bool is_moodle = platform_ == Platform::moodle;
    return Ownership{"id " + (named->owner.id.empty() ? named->owner.name : named->owner.id),
                     {named->owner},
                     named->file + joint + rest,
                     is_moodle ? static_cast<std::uint64_t>(entry.modified) : named->attachment,
                     named->guessed};
  }
  if (const auto found = submitters_.find(top); found != submitters_.end()) {
    return Ownership{"folder " + top, found->second, rest};
  }
  // A folder that the instructor has added beside a platform's is a student too.
  if (is_folder) {
    return Ownership{"folder " + top, {{.name = top}}, rest};
  }
  if (platform_ == Platform::folders && has_archive_extension(top)) {
    const std::string name = without_extensions(top);
    return Ownership{"folder " + name, {{.name = name}}, top};
  }
  return std::nullopt;
}

}  // namespace labrun::grading
