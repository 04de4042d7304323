#include "sim/checks/ring_trace.h"

#include <algorithm>

namespace labrun::sim {
namespace {

constexpr std::size_t most_ring_steps = 1024;
constexpr std::size_t most_tile_layouts = 8;

// The barriers to which a block's loads have yet to be waited for, each with the phase they are in.
struct OpenStages {
  std::map<const Mbarrier*, std::uint32_t> phases;
};

int line_in_file(const Warp& warp, Site site) {
  const SourceLine line = warp.machine.line_of(site);
  return line.file.empty() ? line.line : 0;
}

}  // namespace

bool RingTrace::follows(const Block& block) {
  followed_ = followed_ == nullptr && ring_.timeline.empty() ? &block : followed_;
  return followed_ == &block;
}

void RingTrace::add(const Warp& warp, Site site, RingAction action, std::uint32_t barrier) {
  const auto last = std::find_if(steps_.rbegin(), steps_.rend(),
                                 [&](const Step& step) { return step.shown.warp == warp.index; });
  if (last != steps_.rend() && last->shown.action == action && last->barrier == barrier) {
    return;
  }
  ring_.timeline_cut = steps_.size() == most_ring_steps;
  if (!ring_.timeline_cut) {
    steps_.push_back({{warp.index, action, -1, line_in_file(warp, site)}, barrier});
  }
}

void RingTrace::note_layout(const Warp& warp, Site site, const AsyncAccess& access) {
  const TileForm& form = *access.form;
  const int line = line_in_file(warp, site);
  const bool is_known = std::ranges::any_of(ring_.tiles, [&](const TileLayout& tile) {
    return tile.line == line && tile.rows == form.rows && tile.row_bytes == form.row_bytes;
  });
  if (!is_known && ring_.tiles.size() < most_tile_layouts) {
    ring_.tiles.push_back({access.region->object.name, line, form.address % swizzle_period,
                           form.rows, form.row_bytes, form.element_bytes, form.swizzle_bytes});
  }
}

void RingTrace::note_access(const Warp& warp, Site site, const AsyncAccess& access) {
  const bool is_load = access.touch != Touch::read && access.barrier != nullptr;
  if (is_load && access.owner == &warp.block && access.engine == AsyncAccess::Engine::tma) {
    auto& open = warp.block.notes.of<OpenStages>().phases;
    open[access.barrier] = access.barrier->phase;
    ring_.stages_in_flight =
        std::max(ring_.stages_in_flight, static_cast<std::uint32_t>(open.size()));
  }
  if (access.owner != &warp.block || access.extents.empty() || !follows(warp.block)) {
    return;
  }
  const std::uint32_t first = access.extents[0].first;
  const auto tile = std::ranges::find_if(tiles_, [&](const Tile& each) {
    return each.region == access.region && first - each.extent.first < each.extent.bytes;
  });
  if (access.engine == AsyncAccess::Engine::wgmma) {
    // Of its two operands, one may be a part that another block has loaded, or one that stays.
    if (tile != tiles_.end()) {
      add(warp, site, RingAction::multiply, tile->barrier);
    }
    return;
  }
  if (access.form != nullptr) {
    note_layout(warp, site, access);
  }
  const std::uint32_t barrier = is_load ? access.barrier->address : 0;
  add(warp, site, is_load ? RingAction::load : RingAction::store, barrier);
  if (is_load) {
    *(tile != tiles_.end() ? tile : tiles_.emplace(tile)) = {access.region, access.extents[0],
                                                             barrier};
    if (std::ranges::count(stages_, barrier) == 0) {
      stages_.push_back(barrier);
    }
    stage_of_[barrier] = barrier;
    stage_of_.try_emplace(last_wait_[warp.index], barrier);
  }
}

void RingTrace::note_barrier(const Warp& warp, Site site, const Mbarrier& barrier, BarrierUse use) {
  if (use == BarrierUse::pass) {
    std::erase_if(warp.block.notes.of<OpenStages>().phases, [&](const auto& open) {
      return open.first == &barrier && open.second < barrier.phase;
    });
  }
  if ((use == BarrierUse::pass || use == BarrierUse::arrive) && follows(warp.block)) {
    last_wait_[warp.index] = use == BarrierUse::pass ? barrier.address : last_wait_[warp.index];
    add(warp, site, use == BarrierUse::pass ? RingAction::wait : RingAction::arrive,
        barrier.address);
  }
}

void RingTrace::note_block_end(const Block& block) {
  block.notes.of<OpenStages>() = {};
  if (followed_ != &block) {
    return;
  }
  stage_of_.erase(0);
  for (const Step& step : std::span(steps_).first(stages_.empty() ? 0 : steps_.size())) {
    const auto stage = stage_of_.find(step.barrier);
    // The arrival that announces a load's bytes is a part of that load.
    if (step.shown.action != RingAction::arrive || stage == stage_of_.end() ||
        stage->second != step.barrier) {
      ring_.timeline.push_back(step.shown);
      ring_.timeline.back().stage =
          stage == stage_of_.end()
              ? -1
              : static_cast<int>(std::ranges::find(stages_, stage->second) - stages_.begin());
    }
  }
  ring_.timeline_cut = ring_.timeline_cut && !ring_.timeline.empty();
  RingProfile kept = std::move(ring_);
  *this = {};
  ring_ = std::move(kept);
}

}  // namespace labrun::sim
