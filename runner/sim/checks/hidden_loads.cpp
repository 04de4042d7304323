#include "sim/checks/hidden_loads.h"

#include <algorithm>
#include <utility>
#include <vector>

namespace labrun::sim {
namespace {

struct GroupedLoad {
  Site site = 0;
  unsigned lane = 0;  // It stands for all that ran with it.
  std::uint32_t group = 0;
  std::uint64_t bytes = 0;
};

struct WarpLoads {
  // These two are under way, with no work beside them so far.
  std::vector<GroupedLoad> in_groups;
  std::map<const Mbarrier*, BytesBySite> at_barriers;
  BytesBySite all;
  BytesBySite hidden;
  bool works = false;
};

WarpLoads& loads_of(const Warp& warp) {
  return warp.notes.of<WarpLoads>();
}

void add_to(BytesBySite& sum, const BytesBySite& more) {
  for (const auto& [site, bytes] : more) {
    sum[site] += bytes;
  }
}

}  // namespace

void HiddenLoads::note_load(const Warp& warp, Site site, std::uint64_t bytes,
                            const Mbarrier* barrier) {
  has_loads_ = true;
  WarpLoads& loads = loads_of(warp);
  loads.all[site] += bytes;
  if (barrier != nullptr) {
    loads.at_barriers[barrier][site] += bytes;
  } else {
    const unsigned lane = first_lane(warp.lanes);
    loads.in_groups.push_back({site, lane, warp.open_copy_group[lane], bytes});
  }
}

void HiddenLoads::note_wait(const Warp& warp, LaneMask lanes, std::uint32_t groups_left) const {
  if (has_loads_) {
    std::erase_if(loads_of(warp).in_groups, [&](const GroupedLoad& load) {
      return has_lane(lanes, load.lane) && warp.wait_covers(load.lane, load.group, groups_left);
    });
  }
}

void HiddenLoads::note_copies_to_barrier(const Warp& warp, LaneMask lanes,
                                         const Mbarrier& barrier) const {
  if (has_loads_) {
    WarpLoads& loads = loads_of(warp);
    const auto is_moved = [&](const GroupedLoad& load) { return has_lane(lanes, load.lane); };
    for (const GroupedLoad& load : loads.in_groups) {
      loads.at_barriers[&barrier][load.site] += is_moved(load) ? load.bytes : 0;
    }
    std::erase_if(loads.in_groups, is_moved);
  }
}

void HiddenLoads::note_pass(const Warp& warp, const Mbarrier& barrier) const {
  if (has_loads_) {
    loads_of(warp).at_barriers.erase(&barrier);
  }
}

void HiddenLoads::note_matrix_work(const Warp& warp) const {
  if (!has_loads_) {
    return;
  }
  WarpLoads& loads = loads_of(warp);
  loads.works = true;
  for (const GroupedLoad& load : loads.in_groups) {
    loads.hidden[load.site] += load.bytes;
  }
  for (const auto& [barrier, bytes] : loads.at_barriers) {
    add_to(loads.hidden, bytes);
  }
  loads.in_groups.clear();
  loads.at_barriers.clear();
}

BytesBySite HiddenLoads::take_hidden_in(const Block& block) const {
  BytesBySite hidden;
  if (!has_loads_) {
    return hidden;
  }
  const bool any_works =
      std::ranges::any_of(block.warps, [](const Warp& warp) { return loads_of(warp).works; });
  for (const Warp& warp : block.warps) {
    const WarpLoads loads = std::exchange(loads_of(warp), {});
    add_to(hidden, any_works && !loads.works ? loads.all : loads.hidden);
  }
  return hidden;
}

}  // namespace labrun::sim
