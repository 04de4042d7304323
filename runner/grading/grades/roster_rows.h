// Whose each row of a Roster is.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "grading/grades/roster.h"

namespace labrun::grading {

Identity person_at(const Roster& roster, std::size_t row);

struct MoodleRows {
  std::vector<std::size_t> rows;
  bool is_team = false;
};

class WorksheetIndex {
 public:
  explicit WorksheetIndex(const Roster& worksheet);

  // The rows that a folder of Moodle's download is for: a group's members, or one participant. A
  // group's id is from another series than a participant's, so an id alone never decides.
  MoodleRows rows_of(const Identity& named) const;

  bool has_id(const std::string& id) const { return by_id_.contains(id); }

 private:
  using Rows = std::map<std::string, std::vector<std::size_t>>;

  const Roster& worksheet_;
  Rows by_id_;
  std::map<std::string, Rows> by_group_;  // By its letters and digits, then by its folder's name.
};

struct RowMatches {
  // For each student. A row that two students could claim goes to neither.
  std::vector<std::optional<std::size_t>> rows;
  std::vector<std::size_t> unclaimed;
  std::vector<std::string> remarks;  // A sentence for each student with no row.
};
// `idle` are a host's accounts with no hand-in, whose rows are nobody else's.
RowMatches match_rows(const Roster& roster, const std::vector<Identity>& students,
                      std::vector<Identity> idle);

// An id, a login or an address as it is compared.
std::string id_key(std::string_view id);

}  // namespace labrun::grading
