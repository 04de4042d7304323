#include "report/ring_picture.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "support/wording.h"

namespace labrun {
namespace {

constexpr std::uint32_t piece_bytes = 16;
constexpr std::uint32_t rows_in_pattern = 8;
constexpr std::size_t most_timeline_bands = 3;

// In the order of RingAction.
constexpr std::array<std::string_view, 5> action_names{"load", "wait", "multiply", "arrive",
                                                       "store"};
constexpr std::string_view action_letters = "LwMaS";

// Warps that do the same things share a row. A step of theirs stands where the last one takes it.
struct Timeline {
  struct Step {
    std::size_t row = 0;
    RingStep what;
  };

  std::vector<std::string> rows;
  std::vector<Step> steps;
};

std::string warps_in_words(const std::vector<std::uint32_t>& warps) {
  if (warps.size() > 1 && warps.back() - warps.front() + 1 == warps.size()) {
    return fmt::format("warps {}-{}", warps.front(), warps.back());
  }
  std::string words = warps.size() == 1 ? "warp" : "warps";
  for (const std::uint32_t warp : warps) {
    words += fmt::format(" {}", warp);
  }
  return words;
}

Timeline timeline_of(const RingProfile& ring) {
  std::map<std::uint32_t, std::vector<std::size_t>> steps_of;
  for (std::size_t index = 0; index < ring.timeline.size(); ++index) {
    steps_of[ring.timeline[index].warp].push_back(index);
  }
  const auto is_alike = [&](std::size_t first, std::size_t second) {
    return ring.timeline[first].action == ring.timeline[second].action &&
           ring.timeline[first].stage == ring.timeline[second].stage;
  };
  struct Role {
    std::vector<std::uint32_t> warps;
    std::vector<std::size_t> steps;
  };
  std::vector<Role> roles;
  for (const auto& [warp, steps] : steps_of) {
    const std::vector<std::size_t>& own = steps;
    auto role = std::ranges::find_if(roles, [&](const Role& each) {
      // Where the timeline is cut, some warps have got further than others.
      const auto [theirs, ours] = std::ranges::mismatch(each.steps, own, is_alike);
      return ring.timeline_cut ? theirs == each.steps.end() || ours == own.end()
                               : theirs == each.steps.end() && ours == own.end();
    });
    role = role != roles.end() ? role : roles.insert(role, {{}, own});
    role->warps.push_back(warp);
    role->steps.resize(std::min(role->steps.size(), own.size()));
    std::ranges::transform(role->steps, own, role->steps.begin(),
                           [](std::size_t a, std::size_t b) { return std::max(a, b); });
  }
  Timeline timeline;
  std::map<std::size_t, std::size_t> row_of_step;
  for (const Role& role : roles) {
    for (const std::size_t index : role.steps) {
      row_of_step[index] = timeline.rows.size();
    }
    timeline.rows.push_back(warps_in_words(role.warps));
  }
  for (const auto& [index, row] : row_of_step) {
    timeline.steps.push_back({row, ring.timeline[index]});
  }
  return timeline;
}

// For each of the tile's first rows, which of its 16-byte pieces lies at each place; -1 for none.
std::vector<std::vector<int>> pieces_of(const TileLayout& tile) {
  const std::uint32_t pitch = std::max(tile.row_bytes, tile.swizzle_bytes);
  std::vector<std::vector<int>> rows;
  for (std::uint32_t row = 0; row < std::min(tile.rows, rows_in_pattern) && tile.swizzle_bytes != 0;
       ++row) {
    std::vector<int>& places = rows.emplace_back();
    for (std::uint32_t place = 0; place < pitch / piece_bytes; ++place) {
      const std::uint32_t piece =
          place ^ (tile.address + row * pitch) / 128 % (pitch / piece_bytes);
      places.push_back(piece * piece_bytes < tile.row_bytes ? static_cast<int>(piece) : -1);
    }
  }
  return rows;
}

void add_tiles(Page& page, const std::vector<TileLayout>& tiles) {
  std::vector<std::vector<int>> drawn;
  for (const TileLayout& tile : tiles) {
    const std::vector<std::vector<int>> rows = pieces_of(tile);
    page.gap()
        .add("  ")
        .add(tile.line != 0 ? fmt::format("Line {}", tile.line) : "A header", Ink::bold)
        .add(": ");
    page.paragraph(fmt::format(
        "TMA moves a tile of {} with {} elements each, {}.{}", counted(tile.rows, "row"),
        tile.row_bytes / tile.element_bytes,
        rows.empty() ? "with no swizzle"
                     : fmt::format("with a {}-byte swizzle", tile.swizzle_bytes),
        rows.empty() ? ""
        : rows == drawn
            ? " It lies as the one above does."
            : fmt::format(
                  " Each number is a piece of {} elements, shown where it lies in shared memory.",
                  piece_bytes / tile.element_bytes)));
    for (std::size_t row = 0; row < rows.size() && rows != drawn; ++row) {
      page.add(fmt::format("    row {} ", row), Ink::faint);
      for (const int piece : rows[row]) {
        page.add(piece < 0 ? "  ·" : fmt::format("{:>3}", piece),
                 piece == 0 ? Ink::yellow : Ink::plain);
      }
      page.end_line();
    }
    drawn = rows;
  }
}

void add_timeline(Page& page, const RingProfile& ring) {
  constexpr std::size_t cell = 3;
  const Timeline timeline = timeline_of(ring);
  page.gap().add("  ").add("The ring of stages", Ink::bold).add(": ");
  page.paragraph(
      fmt::format("a block loads up to {} at once. This is one order in which its warps may go, "
                  "from left to right. It does not show time.",
                  counted(ring.stages_in_flight, "stage")));
  const std::size_t label = std::ranges::max(timeline.rows, {}, &std::string::size).size() + 6;
  const std::size_t columns =
      std::max<std::size_t>((page.room() - std::min(page.room(), label)) / cell, 8);
  const std::size_t shown = std::min(timeline.steps.size(), most_timeline_bands * columns);
  for (std::size_t first = 0; first < shown; first += columns) {
    page.gap();
    for (std::size_t row = 0; row < timeline.rows.size(); ++row) {
      page.add(fmt::format("    {:<{}}", timeline.rows[row], label - 5), Ink::faint);
      for (const auto& [own, what] :
           std::span(timeline.steps).subspan(first, std::min(columns, shown - first))) {
        const std::string text = action_letters[static_cast<std::size_t>(what.action)] +
                                 (what.stage < 0 ? "" : std::to_string(what.stage));
        const Ink ink = what.action == RingAction::load       ? Ink::yellow
                        : what.action == RingAction::multiply ? Ink::green
                                                              : Ink::plain;
        own == row ? page.add(fmt::format("{:>{}}", text, cell), ink) : page.add("  ·", Ink::faint);
      }
      page.end_line();
    }
  }
  page.gap().add("    ").paragraph(
      fmt::format("L starts a load, w gets through a wait, M starts wgmma, a arrives at a barrier, "
                  "and S starts a store. The number is the stage.{}",
                  shown < timeline.steps.size() || ring.timeline_cut
                      ? " Only the first steps are shown."
                      : ""),
      Ink::faint);
}

}  // namespace

void add_ring_pictures(Page& page, const RingProfile& ring) {
  add_tiles(page, ring.tiles);
  if (!ring.timeline.empty()) {
    add_timeline(page, ring);
  }
}

Json ring_json(const RingProfile& ring) {
  const Timeline timeline = timeline_of(ring);
  const auto tile_json = [](const TileLayout& tile) -> Json {
    return {{"buffer", tile.buffer},
            {"line", tile.line},
            {"rows", tile.rows},
            {"row_bytes", tile.row_bytes},
            {"element_bytes", tile.element_bytes},
            {"swizzle_bytes", tile.swizzle_bytes},
            {"pieces", pieces_of(tile)}};
  };
  const auto step_json = [](const Timeline::Step& step) -> Json {
    return {{"role", step.row},
            {"action", action_names.at(static_cast<std::size_t>(step.what.action))},
            {"stage", step.what.stage < 0 ? Json() : Json(step.what.stage)},
            {"line", step.what.line}};
  };
  return {{"stages_in_flight", ring.stages_in_flight},
          {"tiles", array_of(ring.tiles, tile_json)},
          {"roles", timeline.rows},
          {"steps", array_of(timeline.steps, step_json)},
          {"cut_short", ring.timeline_cut}};
}

}  // namespace labrun
