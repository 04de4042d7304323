// The entries of a folder or an archive, and zips to write. Nothing here extracts by name: an
// entry's path is only ever text, so no archive can write outside a folder.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "support/error.h"

struct archive;

namespace labrun::grading {

enum class FileKind { file, folder, link };  // A device or a pipe counts as a link.

struct Entry {
  std::string path;  // UTF-8, with '/' between its parts. It may hold "..".
  FileKind kind = FileKind::file;
  std::uint64_t size = 0;       // As the archive claims.
  bool costs_its_size = false;  // Even to be skipped: in any archive but a zip, it is inflated.
  std::int64_t modified = 0;    // In seconds since 1970; 0 on disk.
  // The next bytes, up to so many. It can be called during the visit, and throws Unreadable.
  std::function<std::string(std::size_t most)> read;
};

// An archive or an entry is damaged, or needs a password. The text is the cause alone.
class Unreadable : public Error {
 public:
  using Error::Error;
};

// Returning false for a folder on disk skips what is in it.
using EntryVisitor = std::function<bool(const Entry&)>;

bool has_archive_extension(std::string_view name);

// A folder's files come before its subfolders, each in order of name. No link is followed.
void visit_folder(const std::filesystem::path& folder, const EntryVisitor& visit);
void visit_archive(const std::filesystem::path& file, const EntryVisitor& visit);
void visit_archive_bytes(std::string_view bytes, const EntryVisitor& visit);

// Throws Error unless there is no such file, or it is an archive whose entries' paths satisfy
// `is_an_earlier_one`. `what` is the kind of zip: "a hand-in".
void require_replaceable_zip(
    const std::filesystem::path& file, std::string_view what,
    const std::function<bool(const std::vector<std::string>&)>& is_an_earlier_one);

// The zip appears under its name only when it is finished. Each call throws Error.
class ZipWriter {
 public:
  explicit ZipWriter(std::filesystem::path file);
  ~ZipWriter();
  ZipWriter(const ZipWriter&) = delete;
  ZipWriter& operator=(const ZipWriter&) = delete;

  void add(const std::string& path, std::string_view bytes, bool executable = false);
  void finish();

 private:
  void require(bool succeeded) const;

  std::filesystem::path file_;
  std::filesystem::path draft_;
  std::unique_ptr<archive, int (*)(archive*)> zip_;
};

}  // namespace labrun::grading
