// A graded file and its headers on a feedback page: whole, and in excerpts beside what names a
// line.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "compile/source.h"
#include "grading/pages/document.h"
#include "model/finding.h"

namespace labrun::grading {

class Listing {
 public:
  explicit Listing(const Source& source);

  // Adds the lines around each place, and around each "line 12" in `text`, and marks them.
  void add_excerpts(const Element& parent, std::vector<SourceLine> places, const std::string& text,
                    const std::string& severity);

  // Adds each file, with all the lines that excerpts have marked.
  void add_files(const Element& parent) const;

 private:
  struct File {
    std::string name;
    std::vector<std::string> lines;
    std::map<int, std::string> marks;  // The severity, by line.
  };

  std::map<std::string, File> files_;  // By SourceLine::file.
};

}  // namespace labrun::grading
