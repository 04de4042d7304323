#include "classroom/speeds.h"

#include <climits>
#include <cmath>

#include "support/lists.h"

namespace labrun::classroom {

constexpr int rows_at_the_top = 5;

bool Speeds::enter(const class_db::Version& version, const std::string& gpu, const Timing& speed,
                   bool chose_inputs) {
  if (!std::isfinite(speed.percent())) {
    return false;
  }
  const std::string& standard = standards_->at(version.subject);
  bool waits = false;
  database_->transaction([&] {
    const class_db::Row known =
        database_
            ->run(
                "SELECT max(CASE WHEN is_shown THEN percent END), max(CASE WHEN student = ?4 AND "
                "is_shown THEN percent END), max(digest = (SELECT digest FROM versions WHERE "
                "number = ?5) AND student = ?4) FROM (SELECT speeds.*, digest FROM speeds JOIN "
                "versions ON number = version WHERE gpu = ?1 AND exercise = ?2 AND standard = ?3)",
                {gpu, version.subject, standard, version.student, version.number})
            .at(0);
    // A text is entered once, so that checking it again and again is no way to a lucky figure.
    if (speed.percent() <= known.real(1) || known.integer(2) != 0) {
      return;
    }
    waits = chose_inputs || speed.percent() > known.real(0);
    database_->run("INSERT INTO speeds VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                   {version.number, gpu, standard, version.student, version.subject, speed.baseline,
                    speed.percent(), speed.ms, std::int64_t{waits ? 0 : 1}});
  });
  return waits;
}

void Speeds::confirm(std::int64_t version, const std::string& gpu,
                     const std::optional<Timing>& second) {
  database_->transaction([&] {
    if (second) {
      database_->run(
          "UPDATE speeds SET is_shown = 1, ms = CASE WHEN ?3 < percent THEN ?4 ELSE ms END, "
          "percent = min(percent, ?3) WHERE version = ?1 AND gpu = ?2 AND NOT is_shown",
          {version, gpu, second->percent(), second->ms});
    }
    database_->run("DELETE FROM speeds WHERE version = ? AND gpu = ? AND NOT is_shown",
                   {version, gpu});
  });
}

std::vector<std::int64_t> Speeds::unconfirmed() {
  return mapped(database_->run("SELECT DISTINCT version FROM speeds WHERE NOT is_shown"),
                [](const class_db::Row& row) { return row.integer(0); });
}

// Beside max(), SQLite takes the other columns from the row that has the maximum.
ExerciseBoard Speeds::board_of(const std::string& gpu, const Exercise& exercise, int most_rows,
                               std::int64_t asker) {
  ExerciseBoard board{exercise.id(), exercise.title};
  LeaderboardRow above;
  for (const class_db::Row& row : database_->run(
           "SELECT student, CASE WHEN shows_name THEN name ELSE alias END, max(percent), ms, "
           "baseline FROM speeds JOIN students ON number = student WHERE gpu = ? AND exercise = ? "
           "AND standard = ? AND is_shown GROUP BY student ORDER BY 3 DESC, version",
           {gpu, exercise.id(), standards_->at(exercise.id())})) {
    ++board.entrants;
    board.baseline = row.text(4);
    above = {row.real(2) == above.percent ? above.rank : board.entrants, row.text(1), row.real(2),
             row.real(3), row.integer(0) == asker};
    if (board.entrants <= most_rows || above.is_you) {
      board.rows.push_back(above);
    }
  }
  return board;
}

Leaderboard Speeds::leaderboard(const std::string& gpu, const std::string& exercise,
                                const class_db::Account* asker) {
  Leaderboard leaderboard{gpu, asker != nullptr ? asker->shown_as() : ""};
  for (const Exercise* each : course_->exercises()) {
    const bool is_named = exercise == each->id();
    if (!exercise.empty() && !is_named && exercise != each->lab) {
      continue;
    }
    ExerciseBoard board = board_of(gpu, *each, is_named ? INT_MAX : rows_at_the_top,
                                   asker != nullptr ? asker->number : 0);
    if (board.entrants > 0) {
      leaderboard.exercises.push_back(std::move(board));
    }
  }
  return leaderboard;
}

}  // namespace labrun::classroom
