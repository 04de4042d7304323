#include "workspace/text_diff.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "support/lines.h"

namespace labrun {
namespace {

using Lines = std::span<const std::string_view>;

constexpr std::size_t context_lines = 2;
// Past so many pairs of lines, all between the first change and the last counts as replaced.
constexpr std::size_t most_line_pairs = 4'000'000;

// One of ' ', '-' and '+' for each line of the diff, by the longest common subsequence.
std::string marks_between(Lines before, Lines after) {
  if (before.size() * after.size() > most_line_pairs) {
    return std::string(before.size(), '-') + std::string(after.size(), '+');
  }
  std::vector<std::uint16_t> table((before.size() + 1) * (after.size() + 1));
  const auto common = [&](std::size_t old, std::size_t now) -> std::uint16_t& {
    return table[old * (after.size() + 1) + now];
  };
  for (std::size_t old = before.size(); old-- > 0;) {
    for (std::size_t now = after.size(); now-- > 0;) {
      common(old, now) = before[old] == after[now]
                             ? static_cast<std::uint16_t>(common(old + 1, now + 1) + 1)
                             : std::max(common(old + 1, now), common(old, now + 1));
    }
  }
  std::string marks;
  std::size_t old = 0;
  std::size_t now = 0;
  while (old < before.size() && now < after.size()) {
    const char change = common(old + 1, now) >= common(old, now + 1) ? '-' : '+';
    marks += before[old] == after[now] ? ' ' : change;
    old += marks.back() == '+' ? 0U : 1U;
    now += marks.back() == '-' ? 0U : 1U;
  }
  return marks.append(before.size() - old, '-').append(after.size() - now, '+');
}

std::string marks_of(Lines before, Lines after) {
  const auto head =
      static_cast<std::size_t>(std::ranges::mismatch(before, after).in1 - before.begin());
  before = before.subspan(head);
  after = after.subspan(head);
  const auto tail = static_cast<std::size_t>(
      std::mismatch(before.rbegin(), before.rend(), after.rbegin(), after.rend()).first -
      before.rbegin());
  return std::string(head, ' ') +
         marks_between(before.first(before.size() - tail), after.first(after.size() - tail)) +
         std::string(tail, ' ');
}

}  // namespace

std::string unified_diff(std::string_view before, std::string_view after) {
  const std::vector<std::string_view> old_lines = lines_of(before);
  const std::vector<std::string_view> new_lines = lines_of(after);
  const std::string marks = marks_of(old_lines, new_lines);
  std::string diff;
  std::size_t old = 0;
  std::size_t now = 0;
  for (std::size_t at = 0, change = 0;
       (change = marks.find_first_not_of(' ', at)) != std::string::npos;) {
    const std::size_t skipped = change - at - std::min(change - at, context_lines);
    const std::size_t gap = marks.find(std::string(2 * context_lines + 1, ' '), change);
    const std::size_t end =
        std::min(marks.find_last_not_of(' ', gap) + 1 + context_lines, marks.size());
    const std::size_t first_old = old += skipped;
    const std::size_t first_now = now += skipped;
    std::string hunk;
    for (at += skipped; at < end; ++at) {
      hunk += fmt::format("{}{}\n", marks[at], marks[at] == '+' ? new_lines[now] : old_lines[old]);
      old += marks[at] == '+' ? 0U : 1U;
      now += marks[at] == '-' ? 0U : 1U;
    }
    diff += fmt::format("@@ -{},{} +{},{} @@\n{}", std::min(first_old + 1, old), old - first_old,
                        std::min(first_now + 1, now), now - first_now, hunk);
  }
  return diff;
}

}  // namespace labrun
