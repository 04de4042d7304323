
#include <fmt/core.h>

#include <algorithm>

#include "report/render.h"
#include "report/text.h"
#include "support/lists.h"
#include "support/wording.h"

namespace labrun {
namespace {

using Cells = std::vector<std::string>;

std::string setting_of(const Tuning& tuning, const Candidate& candidate) {
  std::string text;
  for (std::size_t index = 0; index < tuning.tunables.size(); ++index) {
    text += fmt::format("{}{}={}", index == 0 ? "" : ", ", tuning.tunables[index].name,
                        candidate.values[index]);
  }
  return text;
}

Cells cells_of(const Candidate& candidate, bool ranked) {
  Cells cells = candidate.values;
  if (const std::optional<Timing>& speed = candidate.speed; ranked) {
    cells.push_back(speed ? in_words(*speed) : "not timed");
    cells.push_back(speed ? fmt::format("{} ±{:.1f}%", figure(speed->ms), 50 * speed->spread) : "");
  }
  cells.push_back(std::to_string(candidate.registers) +
                  (candidate.spill_bytes > 0 ? ", spills" : ""));
  cells.push_back(candidate.rung.empty() ? "none" : candidate.rung);
  cells.emplace_back(candidate.as_written ? "as written" : "");
  return cells;
}

void add_table(Page& page, const Tuning& tuning, bool ranked) {
  std::vector<Cells> rows{mapped(mapped(tuning.tunables, &Tunable::name), printable)};
  if (ranked) {
    rows[0].insert(rows[0].end(), {"speed", "ms"});
  }
  rows[0].insert(rows[0].end(), {"registers", "rung", ""});
  for (const Candidate& candidate : tuning.candidates) {
    if (candidate.fate == Fate::right) {
      rows.push_back(cells_of(candidate, ranked));
    }
  }
  const std::vector<std::size_t> widths = column_widths(rows);
  for (const Cells& row : rows) {
    std::string line;
    for (std::size_t column = 0; column < row.size(); ++column) {
      line += padded(row[column], widths[column] + 2);
    }
    line.erase(line.find_last_not_of(' ') + 1);
    page.add("  ").add(line, &row == rows.data() ? Ink::faint : Ink::plain).end_line();
  }
}

std::string without_digits(std::string text) {
  std::erase_if(text, [](char each) { return each >= '0' && each <= '9'; });
  return text;
}

// Combinations whose reasons differ only in their numbers are shown together, under the first's.
void add_skipped(Page& page, const Tuning& tuning) {
  const std::vector<Candidate>& all = tuning.candidates;
  for (const Candidate& first : all) {
    const auto alike = [&](const Candidate& other) {
      return other.fate == first.fate && other.where == first.where &&
             without_digits(other.reason) == without_digits(first.reason);
    };
    if (first.reason.empty() || &*std::ranges::find_if(all, alike) != &first) {
      continue;
    }
    constexpr std::string_view headings[] = {"not timed", "wrong", "illegal", "not judged"};
    const bool fails = first.fate == Fate::wrong || first.fate == Fate::illegal;
    add_sign(page.gap().add("  "), fails ? RungState::failed : RungState::unverified);
    page.add(" ").add(headings[static_cast<std::size_t>(first.fate)], Ink::bold);
    if (first.where.line != 0) {
      page.add(fmt::format(", line {}{}{}", first.where.line,
                           first.where.file.empty() ? "" : " of ", first.where.file));
    }
    const bool numbers_differ = std::ranges::any_of(
        all, [&](const Candidate& other) { return alike(other) && other.reason != first.reason; });
    page.end_line().add("    ").paragraph(
        first.reason +
        (numbers_differ ? " These numbers are for the first combination below." : ""));
    for (const Candidate& each : all) {
      if (alike(each)) {
        page.add("      ").paragraph(
            setting_of(tuning, each) + (each.as_written ? " (as written)" : ""), Ink::faint);
      }
    }
  }
}

std::string conclusion(const Tuning& tuning) {
  const Candidate& best = tuning.candidates.front();
  if (best.fate == Fate::not_judged) {
    return "No combination could be judged here.";
  }
  if (best.fate != Fate::right) {
    return "No combination was found that compiles, launches and gives the right output.";
  }
  if (!best.speed) {
    return fmt::format(
        "{}, so these are not ranked by speed. The table shows only which ones run and give the "
        "right output.",
        tuning.gpu.empty() ? "No GPU was used" : "Nothing was timed");
  }
  return best.as_written ? "The values in the file are the fastest."
                         : fmt::format("The fastest is {}. Write it into the file, and check it.",
                                       setting_of(tuning, best));
}

}  // namespace

std::string render_tuning(const Tuning& tuning, const Terminal& terminal) {
  Page page(terminal);
  page.add(tuning.file, Ink::bold).add(" · ").add(tuning.gpu.empty() ? "simulator" : tuning.gpu);
  page.add(fmt::format(" · {} · seed {}", counted(tuning.candidates.size(), "combination"),
                       tuning.seed));
  page.end_line().gap();
  if (const Candidate& best = tuning.candidates.front(); best.fate == Fate::right) {
    add_table(page, tuning, best.speed.has_value());
  }
  add_skipped(page, tuning);
  page.gap().add("  ").paragraph(conclusion(tuning));
  return page.text();
}

}  // namespace labrun
