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

// Whether a stamp is an earlier one with `step` added to its thread.
bool is_stepped(const Stamp& stamp, const Stamp& earlier, std::int16_t step) {
  const auto words = std::bit_cast<std::array<std::uint32_t, 3>>(stamp);
  const auto before = std::bit_cast<std::array<std::uint32_t, 3>>(earlier);
  return stamp.thread - earlier.thread == static_cast<ThreadId>(step) && words[0] == before[0] &&
         words[2] == before[2];
}

}  // namespace

LaneMask lanes_after(const Row& positions, std::uint32_t distance) {
  LaneMask lanes = 0;
  for (unsigned lane = 1; lane < warp_size; ++lane) {
    lanes |= lane_bit[lane] & (positions[lane] - positions[lane - 1] == distance ? ~0U : 0U);
  }
  return lanes;
}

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
  runs.reserve(64);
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
        while (at < end && is_stepped(stamp(at), stamp(at - period), step)) {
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
      Stamp& stamp = stamp_in(page.cells[at], which) = stamp_in(page.cells[at - run.period], which);
      stamp.thread += static_cast<ThreadId>(run.step);
    }
    done += 1U + run.copies;
  }
}

}  // namespace labrun::sim
