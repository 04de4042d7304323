#include "sim/checks/tally.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "sim/checks/host_tally.h"

namespace labrun::sim {
namespace {

constexpr std::size_t remembered_requests = 1024;

struct RequestCounters {
  std::uint64_t Counters::*requests;
  std::uint64_t Counters::*actual;
  std::uint64_t Counters::*ideal;
  std::uint64_t Counters::*bytes;
};

// In the order of AccessKind.
constexpr std::array<RequestCounters, 4> request_counters{{
    {&Counters::global_load_requests, &Counters::global_load_sectors,
     &Counters::global_load_ideal_sectors, &Counters::global_load_bytes},
    {&Counters::global_store_requests, &Counters::global_store_sectors,
     &Counters::global_store_ideal_sectors, &Counters::global_store_bytes},
    {&Counters::shared_load_requests, &Counters::shared_load_wavefronts,
     &Counters::shared_load_ideal_wavefronts, &Counters::shared_load_bytes},
    {&Counters::shared_store_requests, &Counters::shared_store_wavefronts,
     &Counters::shared_store_ideal_wavefronts, &Counters::shared_store_bytes},
}};

// What a warp has done in its block so far.
struct WarpRole {
  bool multiplies = false;
  // The commits since its latest wgmma, while nothing has waited for that one.
  std::optional<std::uint32_t> commits_since_wgmma;
  std::map<Site, std::uint64_t> bytes_asked;  // Of TMA.
};

// For a compact access, whose four windows tell.
bool has_no_conflict(const Access& access) {
  const auto [lowest, highest] =
      std::minmax({access.window(0), access.window(1), access.window(2), access.window(3)});
  return highest - lowest <= 128 - 32;
}

// What a kernel pulls across the link from the host.
void count_crossing(Counters& counters, const Access& access) {
  if (access.region->memory == MemoryKind::pinned) {
    counters.mapped_bytes += std::uint64_t{access.bytes} * lane_count(access.lanes);
  } else if (access.region->memory == MemoryKind::managed) {
    for (const unsigned lane : Lanes{access.lanes}) {
      counters.faulted_bytes +=
          move_pages(*access.region, access.positions[lane], access.bytes, Side::gpu);
    }
  }
}

// The optimiser sends loads through the read-only cache by itself, where the checked build does
// not.
void check_read_only(const Warp& warp, Site site, const DataFlow& flow, const Access& access) {
  for (const unsigned lane : Lanes{access.lanes}) {
    if (const Instruction* const writer = flow.writer_in_launch(access, lane)) {
      warp.machine.report(
          FindingKind::race, site,
          fmt::format(
              "This reads {} through the read-only cache after {} wrote it in the same launch. "
              "That cache can keep the old value. A `const __restrict__` pointer promises "
              "that the kernel does not write what it points at: drop `__restrict__` here.",
              access.element(lane), warp.machine.line_text(writer->site)),
          writer->site);
      return;
    }
  }
}

}  // namespace

void Tally::on_copy(Range to, Range from, Site /*site*/) {
  flow ? DataFlow::note_copy(to, from) : void();
}

void Tally::on_fill(Range range, Site /*site*/) {
  flow ? DataFlow::note_fill(range) : void();
}

void Tally::on_host_write(Range range) {
  flow ? DataFlow::note_host_write(range) : void();
}

void Tally::on_host_read(Range range) {
  flow ? flow->note_host_read(range) : void();
}

void Tally::on_instruction(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  const std::uint32_t index = warp.pc() - 1;
  if (flow) {
    flow->note_instruction(index);
  }
  is_waste_ = useful_ != nullptr && (useful_->empty() || !(*useful_)[index]);
  if (instruction.counted) {
    const Site site = warp.site(instruction);
    if (trace.watches(site)) [[unlikely]] {
      trace.note_instruction(warp, instruction, lanes);
    }
    Counters& counters = at(site);
    ++counters.warp_instructions;
    counters.thread_instructions += lane_count(lanes);
    counters.flops += std::uint64_t{instruction.flops} * lane_count(lanes);
  }
}

void Tally::on_count(Warp& warp, const Instruction& instruction, std::uint64_t Counters::*counter,
                     std::uint64_t amount) {
  at(warp.site(instruction)).*counter += amount;
  if (counter == &Counters::tensor_flops && warp.grid.image.is_asynchronous) {
    warp.notes.of<WarpRole>().multiplies = true;
  }
  if (is_waste_) {
    return;
  }
  if (counter == &Counters::async_copy_bytes) {
    hidden_loads_.note_load(warp, warp.site(instruction), amount, nullptr);
  } else if (counter == &Counters::tensor_flops || counter == &Counters::matrix_load_bytes) {
    hidden_loads_.note_matrix_work(warp);
  }
}

void Tally::on_copy_wait(Warp& warp, LaneMask lanes, std::uint32_t groups_left) {
  hidden_loads_.note_wait(warp, lanes, groups_left);
}

void Tally::on_copies_to_barrier(Warp& warp, LaneMask lanes, Mbarrier& barrier,
                                 std::uint32_t /*operation*/) {
  hidden_loads_.note_copies_to_barrier(warp, lanes, barrier);
}

// TMA and wgmma make no requests: their bytes are counted, and no sectors or wavefronts.
void Tally::on_async_access(Warp& warp, const Instruction& instruction, const AsyncAccess& access) {
  if (flow) {
    flow->note_async_access(access);
  }
  if (is_waste_) {
    return;
  }
  ring_.note_access(warp, warp.site(instruction), access);
  std::uint64_t bytes = 0;
  for (const Extent& extent : access.extents) {
    bytes += extent.bytes;
  }
  Counters& counters = at(warp.site(instruction));
  if (access.owner != nullptr) {
    counters.remote_shared_bytes += access.owner != &warp.block ? bytes : 0;
  } else if (access.touch != Touch::read) {
    counters.global_store_bytes += bytes;
    counters.bulk_store_bytes += bytes;
    counters.hidden_store_bytes += warp.notes.of<WarpRole>().commits_since_wgmma ? bytes : 0;
  } else {
    counters.global_load_bytes += bytes;
    counters.bulk_load_bytes += bytes;
    counters.async_copy_bytes += bytes;
    counters.multicast_bytes += access.multicast ? bytes : 0;
    warp.notes.of<WarpRole>().bytes_asked[warp.site(instruction)] += bytes;
    hidden_loads_.note_load(warp, warp.site(instruction), bytes, access.barrier);
  }
}

void Tally::on_mbarrier(Warp& warp, const Instruction& instruction, LaneMask /*lanes*/,
                        Mbarrier& barrier, BarrierUse use) {
  if (barrier.block != nullptr) {
    ring_.note_barrier(warp, warp.site(instruction), barrier, use);
  }
  if (use == BarrierUse::pass) {
    hidden_loads_.note_pass(warp, barrier);
  }
}

void Tally::on_wgmma(Warp& warp, const Instruction& /*instruction*/) {
  if (!is_waste_) {
    warp.notes.of<WarpRole>().commits_since_wgmma = 0;
  }
}

void Tally::on_group(Warp& warp, const Instruction& instruction, LaneMask /*lanes*/, GroupUse use) {
  std::optional<std::uint32_t>& commits = warp.notes.of<WarpRole>().commits_since_wgmma;
  if (commits && use == GroupUse::wgmma_commit) {
    ++*commits;
  } else if (commits && use == GroupUse::wgmma_wait && *commits > instruction.variant) {
    commits.reset();
  }
}

void Tally::on_block_end(Block& block) {
  for (const auto& [site, bytes] : hidden_loads_.take_hidden_in(block)) {
    useful_line_at(site).counters.hidden_load_bytes += bytes;
  }
  if (!block.grid.image.is_asynchronous) {
    return;
  }
  ring_.note_block_end(block);
  for (const Warp& warp : block.warps) {
    const WarpRole role = std::exchange(warp.notes.of<WarpRole>(), {});
    for (const auto& [site, bytes] : role.bytes_asked) {
      useful_line_at(site).counters.producer_bytes += role.multiplies ? 0 : bytes;
    }
  }
}

void Tally::on_barrier_open(Block& block, unsigned /*id*/, const Barrier& barrier) {
  if (barrier.expected_warps == 0) {
    at(barrier.site).skipped_barriers += block.grid.launch.block.count() - barrier.threads;
  }
}

void Tally::on_access(Warp& warp, const Instruction& instruction, const Access& access, Touch touch,
                      LaneMask unchanged) {
  if (access.owner != nullptr && access.owner != &warp.block) {
    at(warp.site(instruction)).remote_shared_bytes +=
        std::uint64_t{access.bytes} * lane_count(access.lanes);
  }
  if (instruction.updates) {
    count_atomic(warp.site(instruction), access);
    return;
  }
  const bool is_store = touch >= Touch::write;
  const ptx::Space space = access.region->space;
  if (flow && space != ptx::Space::param) {
    is_store ? flow->note_store(access, unchanged == access.lanes) : flow->note_load(access);
  }
  const Site site = warp.site(instruction);
  if (flow && instruction.read_only && access.region->role != BufferRole::input) {
    check_read_only(warp, site, *flow, access);
  }
  Line& line = line_at(site);
  const std::uint64_t bytes = std::uint64_t{access.bytes} * lane_count(access.lanes);
  if (space == ptx::Space::local) {
    line.counters.local_bytes += bytes;
  }
  if (space != ptx::Space::global && space != ptx::Space::shared) {
    return;
  }
  const bool is_shared = space == ptx::Space::shared;
  const std::size_t kind = (is_shared ? 2U : 0U) + (is_store ? 1U : 0U);
  const RequestCounters& fields = request_counters[kind];
  line.counters.*fields.bytes += bytes;
  count_crossing(line.counters, access);

  const Merged merged = instruction.merged;
  const std::uint32_t width = std::max<std::uint32_t>(access.bytes, merged.bytes);
  if (merged.absorbed ||
      (merged.with_itself && (access.positions[first_lane(access.lanes)] & (width - 1)) != 0)) {
    return;
  }
  const RequestCost cost =
      is_shared && access.is_compact && width == 4 && has_no_conflict(access)
          ? RequestCost{1, 1}
          : latest_[warp.pc() % remembered_requests].cost_of(access.positions, access.lanes, width,
                                                             static_cast<AccessKind>(kind));
  ++(line.counters.*fields.requests);
  line.counters.*fields.actual += cost.actual;
  line.counters.*fields.ideal += cost.ideal;

  const auto described = [&] {
    Row positions = access.positions;
    for (std::uint32_t& position : positions) {
      position &= ~(width - 1);
    }
    return WarpAccess{static_cast<AccessKind>(kind),
                      access.object->name,
                      coordinates_in(warp.grid.launch.grid, warp.block.index),
                      warp.index,
                      access.lanes,
                      width,
                      positions,
                      cost.actual,
                      cost.ideal};
  };
  const auto worst =
      std::ranges::find(line.worst, static_cast<AccessKind>(kind), &WarpAccess::kind);
  if (worst == line.worst.end()) {
    line.worst.push_back(described());
  } else if (cost.actual - cost.ideal > worst->cost - worst->ideal_cost) {
    *worst = described();
  }
  if (trace.watches(site)) {
    trace.note_request(warp, described());
  }
}

void Tally::on_branch(Warp& warp, const Instruction& instruction, LaneMask taken) {
  const Site site = warp.site(instruction);
  ++at(site).branches;
  at(site).divergent_branches += taken != 0 && taken != warp.lanes ? 1 : 0;
  if (trace.watches(site)) {
    trace.note_branch(warp, taken);
  }
}

void Tally::count_atomic(Site site, const Access& access) {
  if (flow) {
    flow->note_load(access);
    flow->note_store(access, false);
  }
  Counters& counters = at(site);
  (access.region->space == ptx::Space::shared ? counters.shared_atomics
                                              : counters.global_atomics) +=
      lane_count(access.lanes);
  count_crossing(counters, access);
}

bool Tally::count_launch(const Launch& launch, const Image& image, int line) {
  if (flow) {
    flow->begin_launch(image);
  }
  latest_.resize(std::clamp(image.code.size() + 1, latest_.size(), remembered_requests));
  useful_ = only ? &only->instructions.at(launches_++) : nullptr;
  if (useful_ != nullptr && useful_->empty()) {
    return false;
  }
  auto kernel = std::ranges::find_if(kernels_, [&](const KernelProfile& each) {
    return each.resources.kernel == launch.kernel && each.block == launch.block;
  });
  if (kernel == kernels_.end()) {
    kernel = kernels_.insert(kernel, {source_name(launch.kernel),
                                      line,
                                      0,
                                      launch.grid,
                                      launch.block,
                                      launch.dynamic_shared_bytes,
                                      {launch.kernel}});
  }
  ++kernel->launches;
  trace.note_launch();
  return true;
}

Profile Tally::profile(std::span<const SourceLine> sites, const std::string& file,
                       std::span<const KernelResources> kernels,
                       const DeviceProperties& card) const {
  Profile profile{.kernels = kernels_};
  for (std::size_t site = 0; site < lines_.size(); ++site) {
    const Line& line = lines_[site];
    profile.totals += line.counters;
    if (site != 0 && sites[site].file == file && line.counters.warp_instructions != 0) {
      profile.lines.push_back({sites[site].line, line.counters, line.worst});
    }
  }
  std::ranges::sort(profile.lines, {}, &LineProfile::line);
  for (KernelProfile& kernel : profile.kernels) {
    const auto resources =
        std::ranges::find(kernels, kernel.resources.kernel, &KernelResources::kernel);
    if (resources != kernels.end()) {
      kernel.resources = *resources;
    }
    kernel.occupancy = occupancy_of(card, kernel.resources, static_cast<int>(kernel.block.count()),
                                    kernel.dynamic_shared_bytes);
  }
  trace.fill_in(profile);
  profile.ring = ring_.profile();
  return profile;
}

}  // namespace labrun::sim
