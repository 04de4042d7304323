#include "sim/checks/access_history.h"

#include <utility>

namespace labrun::sim {
namespace {

constexpr std::size_t stamps_in_cell = 3;
constexpr std::size_t longest_period = 16;
constexpr std::size_t most_copies = 255;

Stamp& stamp_in(Cell& cell, std::size_t which) {
  return which == 0 ? cell.write : cell.sharers[which - 1];
}

Stamp stepped(Stamp stamp, std::int16_t step) {
  stamp.thread += static_cast<ThreadId>(step);
  return stamp;
}

}  // namespace

void Cells::open(std::uint32_t index, unsigned shift) {
  pages_.resize(std::max<std::size_t>(pages_.size(), index + 1));
  Page& page = pages_[index];
  if (page.cells.empty()) {
    for (; open_cells_ >= most_open_; open_.pop_front()) {
      open_cells_ -= pages_[open_.front()].cells.size();
      page.cells = pack(pages_[open_.front()]);
    }
    unpack(page);
    open_.push_back(index);
    open_cells_ += page.cells.size();
  }
  if (shift < page.shift) {
    std::vector<Cell> finer(page_bytes >> shift);
    for (std::size_t at = 0; at < finer.size(); ++at) {
      finer[at] = page.cells[at >> (page.shift - shift)];
    }
    open_cells_ += page.is_irregular ? 0 : finer.size() - page.cells.size();
    page.cells = std::move(finer);
    page.shift = shift;
  }
}

std::vector<Cell> Cells::pack(Page& page) {
  const std::size_t count = page.cells.size();
  std::vector<Run> runs;
  for (std::size_t which = 0; which < stamps_in_cell; ++which) {
    const auto stamp = [&](std::size_t at) -> Stamp& { return stamp_in(page.cells[at], which); };
    for (std::size_t next = 0; next < count; next += runs.back().copies) {
      Run& run = runs.emplace_back(Run{stamp(next++)});
      const std::size_t end = std::min(count, next + most_copies);
      for (std::size_t period = 1; period <= std::min(next, longest_period) &&
                                   run.copies < std::min(end - next, longest_period);
           ++period) {
        const auto step =
            static_cast<std::int16_t>(stamp(next).thread - stamp(next - period).thread);
        std::size_t at = next;
        while (at < end && stamp(at) == stepped(stamp(at - period), step)) {
          ++at;
        }
        if (at - next > run.copies) {
          run = {run.stamp, static_cast<std::uint8_t>(at - next), static_cast<std::uint8_t>(period),
                 step};
        }
      }
    }
  }
  // Scattered accesses would soon open it again, each for one cell.
  page.is_irregular = 4 * runs.size() * sizeof(Run) > count * sizeof(Cell);
  if (page.is_irregular) {
    return {};
  }
  page.runs.assign(runs.begin(), runs.end());
  return std::exchange(page.cells, {});
}

void Cells::unpack(Page& page) {
  const std::size_t count = page_bytes >> page.shift;
  page.cells.assign(count, {});
  std::size_t done = 0;
  for (const Run& run : std::exchange(page.runs, {})) {
    const std::size_t which = done / count;
    const std::size_t first = done % count;
    stamp_in(page.cells[first], which) = run.stamp;
    for (std::size_t at = first + 1; at <= first + run.copies; ++at) {
      stamp_in(page.cells[at], which) =
          stepped(stamp_in(page.cells[at - run.period], which), run.step);
    }
    done += 1U + run.copies;
  }
}

}  // namespace labrun::sim
