// The tiny course, with a folder beside it in which a test lays out a class's download.
#pragma once

#include <map>
#include <string>

#include "framework/catch.h"
#include "framework/tiny_course.h"
#include "grading/intake/download.h"
#include "grading/intake/sorter.h"

namespace labrun::test {

// By path. A text that starts with "-> " makes a symbolic link.
using Files = std::map<std::string, std::string>;

// Unlike the product's writer, it takes any path, and links. `format` is "zip" or "tar.gz".
std::string archive_of(const Files& files, const std::string& format = "zip",
                       std::int64_t modified = 0);

struct Cohort {
  grading::Platform platform = grading::Platform::folders;
  std::vector<grading::Student> students;
  std::vector<std::string> strays;
};

struct Classroom : TinyCourse {
  Course course = load_course(root);
  grading::Selection selection = grading::select(course, {});
  grading::SourceStore store{scratch.path() / "store"};
  std::filesystem::path sources = scratch.path() / "sources";

  Cohort read(const std::filesystem::path& download) const;
  Cohort read_zip(const Files& files) const;

  // Of one student who handed in these files.
  grading::Contents sorted(const Files& files, const grading::Choices& choices = {}) const;

  // The text that would be graded for the course's one exercise; "missing"; or else the doubt.
  std::string graded(const grading::Contents& contents) const;
};

}  // namespace labrun::test
