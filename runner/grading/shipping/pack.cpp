#include "grading/shipping/pack.h"

#include <fmt/core.h>

#include <map>

#include "compile/source.h"
#include "execute/tool.h"
#include "grading/intake/download.h"
#include "grading/intake/sorter.h"
#include "support/files.h"

namespace labrun::grading {
namespace {

// As `pack` lays one out: files in labs' folders, extras beside those, and no entry for a folder.
bool is_a_hand_in(const std::vector<std::string>& paths, const Course& course) {
  bool has_work = false;
  for (const std::string& name : paths) {
    const fs::path path(name);
    if (path.has_parent_path() &&
        (!path.has_filename() || course.find_lab(path.parent_path().string()) == nullptr)) {
      return false;
    }
    has_work |= path.has_parent_path();
  }
  return has_work;
}

}  // namespace

Packed pack(const Selection& selection, const Workspace& workspace,
            const std::vector<fs::path>& extras, const fs::path& zip) {
  std::map<std::string, fs::path> files;
  for (const Exercise* exercise : selection.exercises) {
    const fs::path file = workspace.file_of(*exercise);
    if (!exercise->worksheet && fs::exists(file)) {
      files[exercise->file().string()] = file;
      for (const Header& header : read_source(file).headers) {
        files[exercise->lab + "/" + header.name] = file.parent_path() / header.name;
      }
    }
  }
  for (const Lab* lab : selection.labs) {
    if (const fs::path notebook = workspace.notebook_file(lab->id); fs::exists(notebook)) {
      files[fmt::format("{}/{}", lab->id, notebook_name)] = notebook;
    }
  }
  if (files.empty()) {
    throw Error("{} has none of these exercises' files. Run this in your workspace.",
                workspace.root.string());
  }
  for (const fs::path& extra : extras) {
    if (!files.emplace(extra.filename().string(), extra).second) {
      throw Error("two of the files given with --with are called {}.", extra.filename().string());
    }
  }

  for (const auto& [path, file] : files) {
    if (std::error_code absent; fs::equivalent(file, zip, absent)) {
      throw Error("{} is one of the files to pack. Give --out another name.", zip.string());
    }
  }
  require_replaceable_zip(zip, "a hand-in", [&](const std::vector<std::string>& paths) {
    return is_a_hand_in(paths, *selection.course);
  });

  Packed packed;
  ZipWriter writer(zip);
  for (const auto& [path, file] : files) {
    writer.add(path, read_file(file));
    packed.paths.push_back(path);
  }
  writer.finish();
  if (fs::file_size(zip) > most_unpacked_bytes) {
    throw Error("{} is over {} MiB, which the grader would refuse. Leave a large file out.",
                zip.string(), most_unpacked_bytes >> 20);
  }

  const TemporaryFolder scratch;
  const SourceStore store(scratch.folder() / "store");
  packed.contents =
      Sorter(selection, store, scratch.folder() / "sources").sort(read_hand_in(zip, store));
  // A student who works in the course's own labs/ has no other starter to compare with.
  if (fs::equivalent(workspace.root, selection.course->labs_folder())) {
    for (auto& [exercise, submission] : packed.contents.exercises) {
      submission.starter = false;
      submission.borrowed.clear();
    }
  }
  return packed;
}

}  // namespace labrun::grading
