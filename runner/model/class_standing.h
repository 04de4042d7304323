// What a class's host counts for one student's grade.
#pragma once

#include <string>
#include <vector>

namespace labrun {

struct CountedFile {
  std::string exercise;
  bool is_correct = false;
  int points = 0;
  int pending_points = 0;
  std::string handed_in;  // The time, in words.
};

struct ClassStanding {
  std::vector<CountedFile> files;
  std::vector<std::string> closed_labs;
  std::vector<std::string> notebooks;  // The labs that have one.
};

}  // namespace labrun
