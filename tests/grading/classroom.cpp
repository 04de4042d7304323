#include "classroom.h"

#include <archive.h>
#include <archive_entry.h>

namespace labrun::test {

std::string archive_of(const Files& files, const std::string& format, std::int64_t modified) {
  std::string bytes;
  archive* const writer = archive_write_new();
  archive_write_set_format_filter_by_ext(writer, ("x." + format).c_str());
  archive_write_set_bytes_in_last_block(writer, 1);
  const auto append = [](archive*, void* to, const void* block, std::size_t size) {
    static_cast<std::string*>(to)->append(static_cast<const char*>(block), size);
    return static_cast<la_ssize_t>(size);
  };
  archive_write_open(writer, &bytes, nullptr, append, nullptr);
  for (const auto& [path, text] : files) {
    archive_entry* const entry = archive_entry_new();
    const bool is_link = text.starts_with("-> ");
    archive_entry_set_pathname(entry, path.c_str());
    archive_entry_set_mode(entry, (is_link ? AE_IFLNK : AE_IFREG) | 0644);
    archive_entry_set_size(entry, is_link ? 0 : std::ssize(text));
    archive_entry_set_mtime(entry, modified, 0);
    if (is_link) {
      archive_entry_set_symlink(entry, text.c_str() + 3);
    }
    archive_write_header(writer, entry);
    archive_write_data(writer, text.data(), is_link ? 0 : text.size());
    archive_entry_free(entry);
  }
  archive_write_free(writer);
  return bytes;
}

Cohort Classroom::read(const std::filesystem::path& download) const {
  const grading::Download read = read_download(download, course, store);
  Cohort cohort{.platform = read.platform, .strays = read.strays};
  for (const grading::Delivery& delivery : read.deliveries) {
    cohort.students.push_back(
        {delivery.owner, grading::Sorter(selection, store, sources).sort(delivery.hand_in)});
  }
  return cohort;
}

Cohort Classroom::read_zip(const Files& files) const {
  return read(scratch.write("download.zip", archive_of(files)));
}

grading::Contents Classroom::sorted(const Files& files, const grading::Choices& choices) const {
  const grading::HandIn hand_in = read_hand_in(scratch.write("one.zip", archive_of(files)), store);
  return grading::Sorter(selection, store, sources).sort(hand_in, choices);
}

std::string Classroom::graded(const grading::Contents& contents) const {
  if (!contents.exercises.contains("lab1/copy")) {
    return "missing";
  }
  const grading::Submission& submission = contents.exercises.at("lab1/copy");
  return submission.doubt.empty()
             ? read_file(grading::kept_code(sources, submission.source, course.exercise("copy")))
             : submission.doubt;
}

}  // namespace labrun::test
