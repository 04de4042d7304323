// The class's Speeds: what the leaderboard is made of. One that would lead is measured again before
// it shows, and then the lower of the two stands.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "class_db/accounts.h"
#include "class_db/versions.h"
#include "model/leaderboard.h"
#include "remote/standards.h"

namespace labrun::classroom {

class Speeds {
 public:
  // Speeds that were measured under another standard are not shown.
  Speeds(class_db::Database& database, const Course& course, const remote::Standards& standards)
      : database_(&database), course_(&course), standards_(&standards) {}

  // Returns whether it has to be measured again. So has one from inputs that the student chose.
  bool enter(const class_db::Version& version, const std::string& gpu, const Timing& speed,
             bool chose_inputs);

  // With no second speed, the first is dropped.
  void confirm(std::int64_t version, const std::string& gpu, const std::optional<Timing>& second);

  // The versions that wait for that.
  std::vector<std::int64_t> unconfirmed();

  // With no exercise named, the top of each. `asker` is null for the instructor.
  Leaderboard leaderboard(const std::string& gpu, const std::string& exercise,
                          const class_db::Account* asker);

 private:
  ExerciseBoard board_of(const std::string& gpu, const Exercise& exercise, int most_rows,
                         std::int64_t asker);

  class_db::Database* database_;
  const Course* course_;
  const remote::Standards* standards_;
};

}  // namespace labrun::classroom
