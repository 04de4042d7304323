// What Canvas and Moodle put in the names of a download's files, and Gradescope in its metadata.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "grading/intake/student.h"

namespace labrun::grading {

struct NamedFile {
  Identity owner;
  std::string file;              // As the student called it; empty for a Moodle folder.
  std::uint64_t attachment = 0;  // Canvas's number for it, which is higher for a later upload.
  bool guessed = false;          // The name can be read as someone else's too.
};

// The names on a Canvas roster, by id. They settle a file name that can be read in two ways.
using NamesById = std::map<std::string, std::string>;

// <name>_[LATE_]<user>_<attachment>_<file>, where a group's name may end in a number;
// [LATE_]anon_<id>_<attachment>_<file>; or a quiz's <name><user>_question_<id>_<attachment>_<file>.
std::optional<NamedFile> read_canvas_name(std::string_view name, const NamesById& roster = {});

// <name>_<id>_assignsubmission_<kind>[_[<file>]]. The name and id are a participant's or a group's,
// and those who are in no group have no id.
std::optional<NamedFile> read_moodle_name(std::string_view name);

inline constexpr std::string_view gradescope_metadata = "submission_metadata.yml";

// The submitters of each submission_<id> folder. Throws Error.
std::map<std::string, std::vector<Identity>> read_gradescope_metadata(const std::string& yaml);

}  // namespace labrun::grading
