// A Leaderboard: a class's best measured speeds, all from one model of GPU.
#pragma once

#include <string>
#include <vector>

namespace labrun {

struct LeaderboardRow {
  int rank = 0;
  std::string name;  // An alias, unless the student has chosen to show their own.
  double percent = 0;
  double ms = 0;
  bool is_you = false;
};

struct ExerciseBoard {
  std::string exercise;
  std::string title;
  std::string baseline;
  int entrants = 0;
  std::vector<LeaderboardRow> rows;  // The fastest first. The asker's own is always among them.
};

struct Leaderboard {
  std::string device;  // Empty if the host has no GPU.
  std::string you;     // The name that the asker is shown under.
  std::vector<ExerciseBoard> exercises;
};

}  // namespace labrun
