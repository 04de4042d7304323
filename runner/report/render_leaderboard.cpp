#include <fmt/core.h>

#include <algorithm>

#include "model/leaderboard_json.h"
#include "report/json_document.h"
#include "report/render.h"
#include "report/text.h"
#include "support/wording.h"

namespace labrun {
namespace {

constexpr std::size_t board_name_width = 26;
constexpr std::size_t board_bar_width = 16;

void add_board(Page& page, const ExerciseBoard& board) {
  page.gap().add(board.exercise, Ink::bold);
  page.paragraph(fmt::format(" · {} · in % of {}", counted(board.entrants, "student"),
                             baseline_in_words(board.baseline)));
  for (const LeaderboardRow& row : board.rows) {
    const Ink ink = row.is_you ? Ink::bold : Ink::plain;
    page.add(fmt::format("{:>5}  ", row.rank), ink)
        .add(padded(clipped(printable(row.name), board_name_width - 1), board_name_width), ink)
        .add(bar(row.percent / std::max(100.0, board.rows.front().percent), board_bar_width),
             Ink::green)
        .add(fmt::format("{:>7}%{:>9} ms{}", figure(row.percent), figure(row.ms),
                         row.is_you ? "  ← you" : ""),
             ink)
        .end_line();
  }
}

}  // namespace

std::string render_leaderboard(const Leaderboard& leaderboard, const Terminal& terminal) {
  Page page(terminal);
  if (leaderboard.device.empty()) {
    page.paragraph(
        "The host has no GPU, and the simulator measures no speeds. So nobody is ranked.");
  } else {
    page.paragraph(fmt::format("The class's best speeds on the {}", leaderboard.device), Ink::bold);
  }
  if (!leaderboard.device.empty() && leaderboard.exercises.empty()) {
    page.paragraph("Nobody has a measured speed here yet.");
  }
  for (const ExerciseBoard& board : leaderboard.exercises) {
    add_board(page, board);
  }
  if (!leaderboard.you.empty()) {
    page.gap().paragraph(fmt::format("You are shown as {}.", leaderboard.you), Ink::faint);
  }
  return page.text();
}

std::string leaderboard_json(const Leaderboard& leaderboard) {
  return document(json_of(leaderboard));
}

}  // namespace labrun
