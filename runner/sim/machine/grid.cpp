#include "sim/machine/grid.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "sim/machine/cluster.h"
#include "support/error.h"

namespace labrun::sim {
namespace {

constexpr std::uint64_t max_warps = 1 << 22;  // Of all launches of a case.
// Of one launch. A ThreadId has no room for the index of a later one.
constexpr std::uint64_t max_blocks = std::uint64_t{1} << (32 - thread_bits);

// A grid of a fixed, generous size is no endless loop, so each warp brings a little budget along.
constexpr std::int64_t budget_per_warp = 60;

constexpr std::uint64_t interleaved_at_once = 3;
// A warp can look at 32 other blocks in one step, so some code runs only when more are unfinished.
constexpr std::uint64_t crowd = 48;

// Rounds in which nothing changes, after which the resident blocks are taken to wait for others:
// if all of them poll, and if some only read plain memory.
constexpr unsigned rounds_of_polling = 4;
constexpr unsigned rounds_of_reading = 2048;

// What a sampled block may run, for each of its threads and at least.
constexpr std::uint64_t sampled_budget_per_thread = 160;
constexpr std::uint64_t least_sampled_budget = 40'000;

std::vector<std::uint32_t> indices_in(const Dim3& extent, std::uint64_t index) {
  const Dim3 at = coordinates_in(extent, index);
  std::vector<std::uint32_t> indices{at.x, at.y, at.z};
  indices.resize(extent.z > 1 ? 3 : extent.y > 1 ? 2 : 1);
  return indices;
}

}  // namespace

Dim3 coordinates_in(const Dim3& extent, std::uint64_t index) {
  const auto rest = static_cast<std::uint32_t>(index);
  return {rest % extent.x, rest / extent.x % extent.y, rest / extent.x / extent.y};
}

Grid::Grid(Machine& owner, const Image& code, const Launch& what, Site site)
    : machine(owner),
      image(code),
      launch(what),
      contexts{{.site = site}},
      interleaves(owner.checking() && what.grid.count() > 1),
      end_waiting_(clusters().count()),
      backwards_(interleaves && owner.conditions.schedule == Schedule::last_block_first) {}

Grid::~Grid() = default;

std::uint32_t Grid::enter(std::uint32_t parent, std::uint32_t call, std::uint32_t routine) {
  const auto [entry, is_new] = context_index_.try_emplace({parent, call, routine}, contexts.size());
  if (is_new) {
    const Site site = image.code[call].site;
    Context context{parent,  call,
                    routine, contexts[parent].depth + 1,
                    0,       site != 0 ? site : contexts[parent].site};
    std::uint32_t above = parent;
    while (above != 0 && contexts[above].routine != routine) {
      above = contexts[above].parent;
    }
    context.recursion = contexts[above].routine == routine ? contexts[above].recursion + 1 : 0;
    contexts.push_back(context);
  }
  return entry->second;
}

ResultUse Grid::use_of_result(const Warp& warp, const Instruction& instruction) {
  const auto [entry, is_new] = result_uses_.try_emplace({&instruction, warp.context});
  ResultUse& use = entry->second;
  const Instruction* producer = &instruction;
  for (std::uint32_t context = warp.context; is_new; context = contexts[context].parent) {
    const ResultUse here =
        sim::use_of_result(*image.routines[contexts[context].routine].function, *producer->source);
    use = {use.compared || here.compared, false, use.otherwise || here.otherwise};
    if (!here.returned || context == 0) {
      break;
    }
    producer = &image.code[contexts[context].call];
  }
  return use;
}

void Grid::report_progress(const Warp& warp) const {
  if (machine.conditions.on_progress) {
    machine.conditions.on_progress(
        {blocks_done_, launch.grid.count(), machine.line_of(warp.current_site())});
  }
}

FindingThread Grid::indices_of(ThreadId thread) const {
  if (image.host) {
    return {};
  }
  return {indices_in(launch.block, thread % (1U << thread_bits)),
          indices_in(launch.grid, thread >> thread_bits)};
}

std::uint64_t Grid::most_resident() const {
  KernelResources resources;
  for (std::size_t slot = reserved_shared_slot + 1; slot < image.shared.size(); ++slot) {
    resources.static_shared_bytes += static_cast<int>(image.shared[slot].bytes);
  }
  const DeviceProperties& device = machine.conditions.card;
  const Occupancy occupancy = occupancy_of(
      device, resources, static_cast<int>(launch.block.count()), launch.dynamic_shared_bytes);
  return static_cast<std::uint64_t>(device.multiprocessors *
                                    std::max(occupancy.blocks_per_multiprocessor, 1)) /
         launch.cluster.count();
}

void Grid::admit(std::uint64_t count) {
  const std::uint64_t warps =
      (launch.block.count() + warp_size - 1) / warp_size * launch.cluster.count();
  for (; count > 0 && first_waiting_ < end_waiting_; --count) {
    machine.warps_started += warps;
    if (machine.warps_started > max_warps && !machine.conditions.whole_program) {
      throw Unsupported(fmt::format(
          "This case launches more than the {} million threads that the simulator can run. "
          "Check that the grid's size is in blocks, not threads.",
          max_warps * warp_size / 1'000'000));
    }
    machine.budget += machine.has_error() ? 0 : budget_per_warp * static_cast<std::int64_t>(warps);
    if (spare_.empty()) {
      spare_.push_back(std::make_unique<Cluster>(*this));
    }
    resident_.push_back(std::move(spare_.back()));
    spare_.pop_back();
    resident_.back()->start(
        static_cast<std::uint32_t>(backwards_ ? --end_waiting_ : first_waiting_++));
  }
}

// A few blocks at a time are enough until blocks wait for each other. Then more and more are
// admitted, up to as many as the card holds, and from the first on, as a GPU starts them.
void Grid::run() {
  if (machine.conditions.whole_program && launch.grid.count() > max_blocks) {
    throw Unsupported(fmt::format(
        "This launch has {} blocks, and the simulator runs at most {}. Check that the grid's size "
        "is in blocks, not threads, or use larger blocks.",
        launch.grid.count(), max_blocks));
  }
  unsigned polling_rounds = 0;
  unsigned idle_rounds = 0;
  if (interleaves && !backwards_ && clusters().count() > warp_size) {
    admit(std::min(crowd, most_resident()));
  }
  while (!machine.stopped && (!resident_.empty() || first_waiting_ < end_waiting_)) {
    if (resident_.empty()) {
      admit(interleaves ? interleaved_at_once : 1);
    }
    const std::uint64_t progress = machine.progress;
    bool all_poll = true;
    for (std::unique_ptr<Cluster>& cluster : resident_) {
      const Block::Outcome outcome = cluster->run();
      all_poll = all_poll && outcome == Block::Outcome::only_polled;
      if (outcome == Block::Outcome::finished) {
        blocks_done_ += cluster->blocks.size();
        spare_.push_back(std::move(cluster));
      }
    }
    std::erase(resident_, nullptr);
    idle_rounds = machine.progress == progress ? idle_rounds + 1 : 0;
    machine.doubts.waits_for_room = machine.doubts.waits_for_room && idle_rounds != 0;
    polling_rounds = all_poll && idle_rounds != 0 ? polling_rounds + 1 : 0;
    if (polling_rounds == rounds_of_polling || idle_rounds == rounds_of_reading) {
      backwards_ = false;
      const std::uint64_t room = std::max(most_resident(), resident_.size()) - resident_.size();
      admit(machine.stopped ? 0 : std::min(resident_.size(), room));
      machine.doubts.waits_for_room = room == 0 && all_poll && first_waiting_ < end_waiting_;
      polling_rounds = idle_rounds = 0;
    }
  }
}

std::uint64_t Grid::run_sample(unsigned blocks) {
  const std::uint64_t last = std::min(clusters().count(), max_blocks / launch.cluster.count()) - 1;
  std::set<std::uint64_t> chosen;
  for (unsigned step = 0; step < blocks; ++step) {
    chosen.insert(last - last * step / std::max(blocks - 1, 1U));
  }
  const auto share = static_cast<std::int64_t>(
      std::max(sampled_budget_per_thread * launch.block.count() * launch.cluster.count(),
               least_sampled_budget));
  const std::uint64_t executed = machine.executed;
  std::uint64_t of_first = 0;
  for (const std::uint64_t index : chosen) {
    const std::int64_t spared = std::max<std::int64_t>(machine.budget - share, 0);
    if (machine.stopped || machine.budget <= 0) {
      break;
    }
    machine.budget -= spared;
    Cluster cluster(*this);
    cluster.start(static_cast<std::uint32_t>(index));
    while (cluster.run() != Block::Outcome::finished && !machine.stopped) {
    }
    of_first = index == 0 && !machine.stopped
                   ? (machine.executed - executed) / launch.cluster.count()
                   : of_first;
    machine.budget += spared;
    machine.resume();
    for (Block& block : cluster.blocks) {
      machine.notify<&Observer::on_block_abandoned>(block);
    }
  }
  return of_first;
}

}  // namespace labrun::sim
