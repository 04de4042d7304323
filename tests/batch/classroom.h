// The tiny course, with a folder beside it in which a test lays out a class's download.
#pragma once

#include <map>
#include <string>

#include "batch/intake/download.h"
#include "batch/intake/sorter.h"
#include "support/catch.h"
#include "support/tiny_course.h"

namespace labrun::test {

// By path. A text that starts with "-> " makes a symbolic link.
using Files = std::map<std::string, std::string>;

// Unlike the product's writer, it takes any path, and links. `format` is "zip" or "tar.gz".
std::string archive_of(const Files& files, const std::string& format = "zip",
                       std::int64_t modified = 0);

struct Cohort {
  batch::Platform platform = batch::Platform::folders;
  std::vector<batch::Student> students;
  std::vector<std::string> strays;
};

struct Classroom : TinyCourse {
  Course course = load_course(root);
  batch::Selection selection = batch::select(course, {});
  batch::Shelf shelf{scratch.path() / "shelf"};
  std::filesystem::path sources = scratch.path() / "sources";

  Cohort read(const std::filesystem::path& download) const;
  Cohort read_zip(const Files& files) const;

  // Of one student who handed in these files.
  batch::Contents sorted(const Files& files, const batch::Choices& choices = {}) const;

  // The text that would be graded for the course's one exercise; "missing"; or else the doubt.
  std::string graded(const batch::Contents& contents) const;
};

}  // namespace labrun::test
