#include "grading/intake/wrapper.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "grading/formats/names.h"
#include "grading/intake/hand_in.h"
#include "grading/intake/layout.h"
#include "grading/intake/platform_names.h"
#include "support/lines.h"

namespace labrun::grading {
namespace {

constexpr std::size_t deepest_level = 4;

// A folder of the download, and the names in it.
struct Level {
  std::set<std::string> files;
  std::map<std::string, Level> folders;
  bool has_work = false;  // A source or an archive lies somewhere below.
};

Level outline_of(const std::filesystem::path& download) {
  Level top;
  visit_download(download, [&](const Entry& entry) {
    const std::vector<std::string> parts = split(plain_path(entry), '/');
    if (parts.empty() || is_litter(entry.path)) {
      return false;
    }
    const bool is_work = ends_as_cuda(parts.back()) || has_archive_extension(parts.back());
    Level* level = &top;
    for (std::size_t depth = 0; depth < std::min(parts.size(), deepest_level); ++depth) {
      if (depth + 1 == parts.size() && entry.kind != FileKind::folder) {
        level->files.insert(parts[depth]);
      } else {
        level = &level->folders[parts[depth]];
        level->has_work |= is_work;
      }
    }
    // Beside a second folder with work in it, a folder is a student's whatever else it holds.
    return entry.kind == FileKind::folder && parts.size() < 2 * deepest_level &&
           std::ranges::count_if(top.folders, [](const auto& one) { return one.second.has_work; }) <
               2;
  });
  return top;
}

Platform platform_of(const Level& level) {
  std::size_t moodle = 0;
  std::size_t canvas = 0;
  for (const std::string& name : level.files) {
    moodle += read_moodle_name(name) ? 1 : 0;
    canvas += read_canvas_name(name) ? 1 : 0;
  }
  for (const auto& [name, inside] : level.folders) {
    if (name.starts_with("submission_") && level.files.contains(std::string(gradescope_metadata))) {
      return Platform::gradescope;
    }
    moodle += read_moodle_name(name) ? 1 : 0;
  }
  // By majority, because one student's file can be named like anything.
  if (moodle > 0 && moodle >= canvas) {
    return Platform::moodle;
  }
  return canvas > level.folders.size() / 2 ? Platform::canvas : Platform::folders;
}

// "submissions", "Lab 3 (late)": what people call a class's folder, and never a student's.
bool names_a_class(const std::string& name, const Course& course) {
  static constexpr std::array words{"submissions", "students", "class", "download",  "downloads",
                                    "handins",     "uploads",  "late",  "latecomers"};
  return std::ranges::any_of(
             words_of(name),
             [](const auto& word) { return std::ranges::count(words, word) > 0; }) ||
         course.find_lab(squeezed(name)) != nullptr;
}

// As opposed to being one student's own folder.
bool holds_students(const std::string& name, const Level& level, const Course& course) {
  if (platform_of(level) != Platform::folders) {
    return true;
  }
  const auto is_of_a_course = [&](const std::string& part) {
    const std::string stem = part.substr(0, part.find('.'));
    return stem == "labs" || course.find_lab(squeezed(stem)) != nullptr ||
           course.find_exercise(stem) != nullptr;
  };
  std::size_t students = 0;
  for (const std::string& file : level.files) {
    if (ends_as_cuda(file) || (has_archive_extension(file) && is_of_a_course(file))) {
      return false;
    }
    students += has_archive_extension(file) ? 1 : 0;
  }
  for (const auto& [folder, inside] : level.folders) {
    if (level.folders.size() == 1 && students == 0 && holds_students(folder, inside, course)) {
      return true;
    }
    if (is_of_a_course(folder)) {
      return false;
    }
    students += inside.has_work ? 1 : 0;
  }
  return students >= (names_a_class(name, course) ? 1U : 2U);
}

}  // namespace

ClassLevel find_class_level(const std::filesystem::path& download, const Course& course) {
  const Level top = outline_of(download);
  ClassLevel found;
  for (const Level* level = &top; (found.platform = platform_of(*level)) == Platform::folders;) {
    std::vector<std::string> archives;
    std::ranges::copy_if(level->files, std::back_inserter(archives), has_archive_extension);
    if (level->folders.empty() && archives.size() == 1 &&
        names_a_class(archives[0].substr(0, archives[0].find('.')), course)) {
      throw Error(
          "{} holds only {}{}, which is not named after a student. If that is the class, give it "
          "by itself. If it is one student's, put it in a folder with their name.",
          download.string(), found.wrapper, archives[0]);
    }
    // The zip that a folder was unpacked from often lies beside it.
    if (level->folders.size() != 1 || !std::ranges::all_of(archives, [&](const std::string& name) {
          return name.starts_with(level->folders.begin()->first + ".");
        })) {
      break;
    }
    const auto& [name, inside] = *level->folders.begin();
    if (!holds_students(name, inside, course)) {
      break;
    }
    found.wrapper += name + "/";
    level = &inside;
  }
  return found;
}

}  // namespace labrun::grading
