#include "grading/formats/archive.h"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <clocale>
#include <cstring>
#include <ctime>
#include <fstream>
#include <tuple>
#include <vector>

#include "grading/formats/names.h"
#include "support/lines.h"
#include "support/saved_text.h"

namespace labrun::grading {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t block_bytes = std::size_t{1} << 16;

// Outside a UTF-8 locale, libarchive has no name for "müller/k.cu".
class Utf8Locale {
 public:
  Utf8Locale() {
    static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    before_ = uselocale(utf8);
  }
  ~Utf8Locale() { uselocale(before_); }
  Utf8Locale(const Utf8Locale&) = delete;
  Utf8Locale& operator=(const Utf8Locale&) = delete;

 private:
  locale_t before_;
};

std::string cause_of(archive* handle) {
  const char* const cause = archive_error_string(handle);
  return cause == nullptr ? "it is damaged" : replaced(cause, "\n", "");
}

std::string read_entry(archive* reader, std::size_t most) {
  std::string bytes;
  std::array<char, block_bytes> block{};
  while (bytes.size() < most) {
    const la_ssize_t count =
        archive_read_data(reader, block.data(), std::min(block.size(), most - bytes.size()));
    if (count < 0) {
      throw Unreadable(cause_of(reader));
    }
    if (count == 0) {
      break;
    }
    bytes.append(block.data(), static_cast<std::size_t>(count));
  }
  return bytes;
}

Entry entry_of(archive* reader, archive_entry* header) {
  const char* const name = archive_entry_pathname(header);
  Entry entry{
      .path = name == nullptr ? "(a name that cannot be read)" : as_utf8(name, "CP437"),
      .size = static_cast<std::uint64_t>(archive_entry_size(header)),
      .costs_its_size = (archive_format(reader) & ARCHIVE_FORMAT_BASE_MASK) != ARCHIVE_FORMAT_ZIP,
      .modified = archive_entry_mtime(header),
      .read = [reader](std::size_t most) { return read_entry(reader, most); }};
  std::ranges::replace(entry.path, '\\', '/');
  if (archive_entry_filetype(header) == AE_IFDIR) {
    entry.kind = FileKind::folder;
  } else if (archive_entry_filetype(header) != AE_IFREG ||
             archive_entry_hardlink(header) != nullptr) {
    entry.kind = FileKind::link;
  }
  return entry;
}

void visit_opened(const std::function<int(archive*)>& open, const EntryVisitor& visit) {
  const Utf8Locale locale;
  const std::unique_ptr<archive, int (*)(archive*)> reader(archive_read_new(), archive_read_free);
  // A zip is read by its index, so an entry can be skipped without being inflated. Filters that
  // would start another program are left out.
  for (const auto support :
       {archive_read_support_format_zip_seekable, archive_read_support_format_tar,
        archive_read_support_format_7zip, archive_read_support_format_rar,
        archive_read_support_format_rar5, archive_read_support_filter_gzip,
        archive_read_support_filter_bzip2, archive_read_support_filter_xz}) {
    support(reader.get());
  }
  int status = open(reader.get());
  archive_entry* header = nullptr;
  while (status >= ARCHIVE_WARN &&
         (status = archive_read_next_header(reader.get(), &header)) != ARCHIVE_EOF) {
    if (status >= ARCHIVE_WARN) {
      visit(entry_of(reader.get(), header));
    }
  }
  if (status != ARCHIVE_EOF) {
    throw Unreadable(cause_of(reader.get()));
  }
}

std::string read_on(std::ifstream& file, const fs::path& path, std::size_t most) {
  if (!file.is_open()) {
    file.open(path, std::ios::binary);
  }
  std::string bytes(most, '\0');
  file.read(bytes.data(), static_cast<std::streamsize>(most));
  if (!file.is_open() || file.bad()) {
    throw Unreadable(std::strerror(errno));
  }
  bytes.resize(static_cast<std::size_t>(file.gcount()));
  return bytes;
}

void visit_below(const fs::path& folder, const std::string& prefix, const EntryVisitor& visit) {
  std::error_code failure;
  std::vector<std::tuple<bool, fs::path, fs::file_type>> children;
  for (const fs::directory_entry& child : fs::directory_iterator(folder, failure)) {
    std::error_code ignored;
    const auto type = child.symlink_status(ignored).type();
    children.emplace_back(type == fs::file_type::directory, child.path().filename(), type);
  }
  if (failure && prefix.empty()) {
    throw Unreadable(failure.message());
  }
  if (failure) {
    visit({.path = prefix + "(a folder that cannot be read)", .kind = FileKind::link});
  }
  std::sort(children.begin(), children.end());
  for (const auto& [is_folder, name, type] : children) {
    const fs::path path = folder / name;
    Entry entry{.path = prefix + as_utf8(name.string(), "CP437"),
                .kind = is_folder ? FileKind::folder : FileKind::link};
    std::ifstream file;
    if (type == fs::file_type::regular) {
      entry.kind = FileKind::file;
      entry.size = fs::file_size(path, failure);
      entry.read = [&](std::size_t most) {
        return read_on(file, path, std::min<std::uint64_t>(most, entry.size));
      };
    }
    if (visit(entry) && is_folder) {
      visit_below(path, entry.path + "/", visit);
    }
  }
}

}  // namespace

bool has_archive_extension(std::string_view name) {
  static constexpr std::array extensions{".zip",     ".tar",    ".tgz", ".tar.gz",
                                         ".tar.bz2", ".tar.xz", ".7z",  ".rar"};
  const std::string plain = folded(name);
  return std::ranges::any_of(extensions, [&](const char* one) { return plain.ends_with(one); });
}

void visit_folder(const fs::path& folder, const EntryVisitor& visit) {
  visit_below(folder, "", visit);
}

void visit_archive(const fs::path& file, const EntryVisitor& visit) {
  visit_opened(
      [&](archive* reader) {
        return archive_read_open_filename(reader, file.c_str(), block_bytes);
      },
      visit);
}

void visit_archive_bytes(std::string_view bytes, const EntryVisitor& visit) {
  visit_opened(
      [&](archive* reader) { return archive_read_open_memory(reader, bytes.data(), bytes.size()); },
      visit);
}

void require_replaceable_zip(
    const fs::path& file, std::string_view what,
    const std::function<bool(const std::vector<std::string>&)>& is_an_earlier_one) {
  if (!fs::exists(fs::symlink_status(file))) {
    return;
  }
  std::vector<std::string> paths;
  try {
    visit_archive(file, [&](const Entry& entry) {
      paths.push_back(entry.path);
      return true;
    });
  } catch (const Unreadable&) {
    paths.clear();
  }
  if (paths.empty() || !is_an_earlier_one(paths)) {
    throw Error("{} is there already, and is not {} that labrun made. Give --out another name.",
                file.string(), what);
  }
}

ZipWriter::ZipWriter(fs::path file)
    : file_(std::move(file)),
      draft_(fmt::format("{}.{}.tmp", file_.string(), getpid())),
      zip_(archive_write_new(), archive_write_free) {
  const Utf8Locale locale;
  require(archive_write_set_format_zip(zip_.get()) == ARCHIVE_OK &&
          archive_write_set_options(zip_.get(), "compression-level=1") == ARCHIVE_OK &&
          archive_write_open_filename(zip_.get(), draft_.c_str()) == ARCHIVE_OK);
}

ZipWriter::~ZipWriter() {
  std::error_code ignored;
  fs::remove(draft_, ignored);
}

void ZipWriter::add(const std::string& path, std::string_view bytes, bool executable) {
  const Utf8Locale locale;
  const std::unique_ptr<archive_entry, void (*)(archive_entry*)> header(archive_entry_new(),
                                                                        archive_entry_free);
  const auto size = static_cast<la_ssize_t>(bytes.size());
  archive_entry_set_pathname(header.get(), path.c_str());
  archive_entry_set_filetype(header.get(), AE_IFREG);
  archive_entry_set_perm(header.get(), executable ? 0755 : 0644);
  archive_entry_set_mtime(header.get(), std::time(nullptr), 0);
  archive_entry_set_size(header.get(), size);
  require(archive_write_header(zip_.get(), header.get()) >= ARCHIVE_WARN &&
          archive_write_data(zip_.get(), bytes.data(), bytes.size()) == size);
}

void ZipWriter::finish() {
  require(archive_write_close(zip_.get()) == ARCHIVE_OK);
  fs::rename(draft_, file_);
}

void ZipWriter::require(bool succeeded) const {
  if (!succeeded) {
    const int code = archive_errno(zip_.get());
    throw Error("cannot write {}: {}", file_.string(),
                code > 0 ? std::strerror(code) : cause_of(zip_.get()));
  }
}

}  // namespace labrun::grading
