#include "workspace/workspace.h"

#include "support/error.h"
#include "support/files.h"
#include "support/json.h"

namespace labrun {
namespace {

constexpr int record_format = 1;
constexpr int bookmark_format = 1;

// An empty object if the file is missing or damaged.
Json object_in(const fs::path& file, int format) {
  Json object = json_in(fs::exists(file) ? read_file(file) : "");
  if (!object.is_object() || !object.contains("format")) {
    return Json::object();
  }
  if (object.at("format") != format) {
    refuse_newer_format(file);
  }
  return object;
}

bool is_course(const fs::path& folder) {
  std::error_code ignored;
  return fs::is_regular_file(folder / "course.yaml", ignored);
}

fs::path named_course(fs::path folder, std::string_view named_by) {
  if (folder.filename() == "course.yaml") {
    folder = fs::absolute(folder).parent_path();
  }
  if (!is_course(folder)) {
    throw Error(
        "{} names {}, which has no course.yaml. Give --course DIR with the "
        "folder that has one.",
        named_by, folder.string());
  }
  return fs::canonical(folder);
}

fs::path recorded_course(const Workspace& workspace) {
  const fs::path file = workspace.record_file();
  try {
    return workspace.root / object_in(file, record_format).at("course").get<std::string>();
  } catch (const Json::exception&) {
    throw Error("{} is damaged. Give --course DIR to go on.", file.string());
  }
}

}  // namespace

StarterDigests read_starter_digests(const Workspace& workspace) {
  try {
    return object_in(workspace.record_file(), record_format).at("starters").get<StarterDigests>();
  } catch (const Json::exception&) {
    return {};
  }
}

void write_record(const Workspace& workspace, const fs::path& course,
                  const StarterDigests& starters) {
  Json record = object_in(workspace.record_file(), record_format);
  record["format"] = record_format;
  record["starters"] = starters;
  if (!course.empty()) {
    record["course"] = course.string();
  }
  write_file(workspace.record_file(), json_text(record, 2, JsonText::strict) + "\n");
}

Bookmark read_bookmark(const Workspace& workspace) {
  try {
    const Json object = object_in(workspace.bookmark_file(), bookmark_format);
    return {object.at("exercise"), object.at("hints")};
  } catch (const Json::exception&) {
    return {};
  }
}

void write_bookmark(const Workspace& workspace, const Bookmark& bookmark) {
  const Json object{
      {"format", bookmark_format}, {"exercise", bookmark.exercise}, {"hints", bookmark.hints}};
  write_file(workspace.bookmark_file(), json_text(object, 2, JsonText::strict) + "\n");
}

std::optional<Workspace> workspace_above(const fs::path& folder) {
  std::error_code ignored;
  for (Workspace workspace{fs::weakly_canonical(folder, ignored)};
       workspace.root.has_relative_path(); workspace.root = workspace.root.parent_path()) {
    if (fs::is_regular_file(workspace.record_file(), ignored)) {
      return workspace;
    }
  }
  return std::nullopt;
}

Workspace find_workspace(const Course& course, const fs::path& folder) {
  return workspace_above(folder).value_or(Workspace{course.labs_folder()});
}

fs::path find_course(const CoursePlaces& places) {
  if (places.option) {
    return named_course(*places.option, "--course");
  }
  if (places.environment) {
    return named_course(*places.environment, "LABRUN_COURSE");
  }
  if (places.workspace) {
    return named_course(recorded_course(*places.workspace),
                        places.workspace->record_file().string());
  }
  // An install has bin/labrun beside share/labrun, and a checkout has build/bin/labrun.
  const fs::path prefix = places.program.parent_path().parent_path();
  for (const fs::path& folder :
       {prefix / "share" / "labrun", prefix.parent_path(), places.source_tree}) {
    if (!folder.empty() && is_course(folder)) {
      return fs::canonical(folder);
    }
  }
  throw Error("cannot find the course. Give --course DIR, or set LABRUN_COURSE.");
}

}  // namespace labrun
