// Sorts a hand-in's files into exercises and notebooks. It takes what is unambiguous, and gives
// the cause for all the rest.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "grading/intake/copies.h"
#include "grading/intake/file_names.h"
#include "grading/intake/student.h"

namespace labrun::grading {

// A file that the instructor has chosen.
struct Choice {
  std::string path;
  std::string place;  // Where they wrote that.
};

// By the exercise's id, or by the lab's for its notebook.
using Choices = std::map<std::string, Choice>;

class Sorter {
 public:
  // Each file that is taken goes with its headers into a folder of `sources`, named by their hash.
  Sorter(const Selection& selection, const SourceStore& store, std::filesystem::path sources);

  // Throws Error if a choice names no file of the hand-in.
  Contents sort(const HandIn& hand_in, const Choices& choices = {}) const;

 private:
  using Files = std::vector<const HandedFile*>;

  // What may answer one exercise, or be one lab's notebook.
  struct Candidates {
    Files named;
    Files doubtful;  // Beside one that is named, they are its rivals.
  };
  using Piles = std::map<std::string, Candidates>;  // By the keys of Choices.

  void pile(const HandedFile& file, Piles& piles, Files& unrecognised, Contents& contents) const;
  std::string doubt_about(Candidates& candidates, const Exercise* exercise) const;
  void add_rivals(const Exercise& exercise, Files rivals, const std::vector<HandedFile>& files,
                  Files unrecognised, Contents& contents) const;
  std::string text_of(const HandedFile& file) const;
  bool is_starter(const HandedFile& file, const Exercise& exercise) const;
  Submission keep_notebook(const HandedFile& file, bool is_chosen) const;
  Submission keep_code(const HandedFile& file, const Exercise& exercise,
                       const std::vector<HandedFile>& files, Files& unrecognised) const;

  const Selection* selection_;
  const SourceStore* store_;
  std::filesystem::path sources_;
  FileNames names_;
  CourseCode course_code_;
};

// Where a Submission's file was kept.
std::filesystem::path kept_code(const std::filesystem::path& sources, const std::string& source,
                                const Exercise& exercise);
std::filesystem::path kept_notebook(const std::filesystem::path& sources,
                                    const std::string& source);

}  // namespace labrun::grading
