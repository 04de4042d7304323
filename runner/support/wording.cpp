#include "support/wording.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cmath>

namespace labrun {
namespace {

constexpr std::size_t longest_name = 200;

// Insertions, deletions, replacements and swaps of neighbours; letter case is free.
std::size_t edit_distance(std::string_view from, std::string_view to) {
  const auto same = [&](std::size_t row, std::size_t column) {
    return std::tolower(static_cast<unsigned char>(from[row - 1])) ==
           std::tolower(static_cast<unsigned char>(to[column - 1]));
  };
  std::vector cost(from.size() + 1, std::vector<std::size_t>(to.size() + 1));
  for (std::size_t row = 0; row <= from.size(); ++row) {
    for (std::size_t column = 0; column <= to.size(); ++column) {
      std::size_t& best = cost[row][column];
      if (row == 0 || column == 0) {
        best = row + column;
        continue;
      }
      best = std::min({cost[row - 1][column] + 1, cost[row][column - 1] + 1,
                       cost[row - 1][column - 1] + (same(row, column) ? 0 : 1)});
      if (row > 1 && column > 1 && same(row, column - 1) && same(row - 1, column)) {
        best = std::min(best, cost[row - 2][column - 2] + 1);
      }
    }
  }
  return cost.back().back();
}

std::string_view last_part(std::string_view name) {
  return name.substr(name.rfind('/') + 1);
}

}  // namespace

std::string figure(double value) {
  return std::abs(value) >= 100 ? fmt::format("{:.0f}", value) : fmt::format("{:.3g}", value);
}

std::string listed(const std::vector<std::string>& words, std::string_view conjunction) {
  std::string text;
  for (std::size_t index = 0; index < words.size(); ++index) {
    if (index > 0) {
      text += index + 1 == words.size() ? fmt::format(" {} ", conjunction) : ", ";
    }
    text += words[index];
  }
  return text;
}

std::string as_sentence(std::string text) {
  // A name such as cuBLAS, labrun or lab3/x.cu keeps its spelling.
  const std::string first_word = text.substr(0, text.find(' '));
  if (!first_word.empty() && first_word != "labrun" && first_word != "solve" &&
      std::ranges::all_of(first_word, [](char letter) { return letter >= 'a' && letter <= 'z'; })) {
    text.front() = static_cast<char>(std::toupper(text.front()));
  }
  return text.ends_with('.') || text.ends_with('?') ? text : text + ".";
}

std::string_view baseline_in_words(std::string_view baseline) {
  if (baseline == "cublas") {
    return "cuBLAS";
  }
  if (baseline == "memcpy") {
    return "a copy";
  }
  if (baseline == "upload") {
    return "a pinned upload";
  }
  return baseline == "reference" ? "the reference" : baseline;
}

std::string nearest(std::string_view typed, const std::vector<std::string>& names) {
  typed = typed.substr(0, longest_name);
  std::string best;
  std::size_t least = std::max<std::size_t>(2, last_part(typed).size() / 2) + 1;
  for (const std::string& name : names) {
    const std::size_t distance =
        std::min(edit_distance(typed, name), edit_distance(last_part(typed), last_part(name)) + 1);
    if (distance < std::min(least, name.size())) {
      least = distance;
      best = name;
    }
  }
  return best;
}

std::string suggestion(std::string_view typed, const std::vector<std::string>& names,
                       std::string_view otherwise) {
  const std::string meant = nearest(typed, names);
  return meant.empty() ? std::string(otherwise) : fmt::format(" Did you mean '{}'?", meant);
}

}  // namespace labrun
