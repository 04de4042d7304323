// A Leaderboard as JSON, both ways.
#pragma once

#include "model/leaderboard.h"
#include "support/json_fields.h"

namespace labrun {

inline void fields(JsonFields& json, LeaderboardRow& row) {
  json.required("rank", row.rank);
  json.required("name", row.name);
  json.required("percent", row.percent);
  json.required("ms", row.ms);
  json.field("is_you", row.is_you);
}

inline void fields(JsonFields& json, ExerciseBoard& board) {
  json.required("exercise", board.exercise);
  json.field("title", board.title);
  json.field("baseline", board.baseline);
  json.field("entrants", board.entrants);
  json.required("rows", board.rows);
}

inline void fields(JsonFields& json, Leaderboard& leaderboard) {
  json.nullable("device", leaderboard.device);
  json.nullable("you", leaderboard.you);
  json.required("exercises", leaderboard.exercises);
}

}  // namespace labrun
