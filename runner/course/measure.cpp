#include "course/measure.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <map>

#include "support/error.h"
#include "support/lines.h"
#include "support/lists.h"
#include "support/wording.h"

namespace labrun {
namespace {

using Counter = std::uint64_t Counters::*;
using Count = std::function<double(const Counters&)>;

Count sum_of(Counter first, Counter second = nullptr) {
  return [=](const Counters& counters) {
    return static_cast<double>(counters.*first + (second == nullptr ? 0 : counters.*second));
  };
}

// What a line has of one counter beyond another.
Count excess_of(Counter whole, Counter part) {
  return [=](const Counters& line) { return sum_of(whole)(line) - sum_of(part)(line); };
}

std::function<double(const Profile&)> in_total(const Count& count) {
  return [=](const Profile& profile) { return count(profile.totals); };
}

std::function<double(const Profile&)> ratio_of(Counter above, Counter below, double if_none,
                                               double scale = 1) {
  return [=](const Profile& profile) {
    const auto divisor = static_cast<double>(profile.totals.*below);
    return divisor == 0 ? if_none : scale * static_cast<double>(profile.totals.*above) / divisor;
  };
}

Measure waste(std::string name, std::string meaning, Counter cost, Counter ideal,
              FindingKind advice) {
  return {std::move(name),
          std::move(meaning),
          advice == FindingKind::uncoalesced
              ? "the 32 threads of a warp should use addresses that lie side by side"
              : "the 32 threads of a warp should use different banks of shared memory",
          ratio_of(cost, ideal, 1),
          excess_of(cost, ideal),
          advice};
}

Measure width(std::string name, std::string_view access, Counter bytes, Counter requests) {
  return {std::move(name), fmt::format("on average, a {} moves {{}} bytes for each thread", access),
          "a wider type, such as float4, moves more bytes with one instruction",
          ratio_of(bytes, requests, 0, 1.0 / 32), sum_of(requests)};
}

Measure traffic(std::string name, std::string meaning, std::string remedy, const Count& count,
                double Work::*per, std::optional<FindingKind> advice) {
  return {
      std::move(name), std::move(meaning), std::move(remedy), in_total(count), count, advice, per};
}

std::vector<Measure> memory_measures() {
  return {
      waste("global_load_sector_ratio",
            "its global loads touch {} times as many sectors as they need",
            &Counters::global_load_sectors, &Counters::global_load_ideal_sectors,
            FindingKind::uncoalesced),
      waste("global_store_sector_ratio",
            "its global stores touch {} times as many sectors as they need",
            &Counters::global_store_sectors, &Counters::global_store_ideal_sectors,
            FindingKind::uncoalesced),
      waste("shared_load_wavefront_ratio",
            "bank conflicts make its shared loads take {} times as many passes (wavefronts) as "
            "they need",
            &Counters::shared_load_wavefronts, &Counters::shared_load_ideal_wavefronts,
            FindingKind::bank_conflict),
      waste("shared_store_wavefront_ratio",
            "bank conflicts make its shared stores take {} times as many passes (wavefronts) as "
            "they need",
            &Counters::shared_store_wavefronts, &Counters::shared_store_ideal_wavefronts,
            FindingKind::bank_conflict),
      traffic("global_load_bytes_per_flop", "it loads {} bytes from global memory for each FLOP",
              "load each value once for the whole block, and reuse it from shared memory",
              sum_of(&Counters::global_load_bytes), &Work::flops, FindingKind::low_reuse),
      traffic("load_bytes_per_flop",
              "it loads {} bytes from shared and global memory for each FLOP",
              "keep a loaded value in a register, and use it for several outputs",
              sum_of(&Counters::global_load_bytes, &Counters::shared_load_bytes), &Work::flops,
              FindingKind::low_reuse),
      traffic("global_bytes_ratio", "it moves {} times as many bytes as the problem needs",
              "read each input from global memory only once, and write each output only once",
              sum_of(&Counters::global_load_bytes, &Counters::global_store_bytes), &Work::bytes,
              FindingKind::low_reuse),
      traffic("global_atomics_per_byte",
              "it does {} atomic operations on global memory for each byte of the problem",
              "combine values within the block first, and let one thread add the result",
              sum_of(&Counters::global_atomics), &Work::bytes, std::nullopt),
      width("global_load_width", "global load", &Counters::global_load_bytes,
            &Counters::global_load_requests),
      width("global_store_width", "global store", &Counters::global_store_bytes,
            &Counters::global_store_requests),
      width("shared_load_width", "shared load", &Counters::shared_load_bytes,
            &Counters::shared_load_requests),
      {"async_load_share", "{}% of its global loads are asynchronous copies",
       "let cp.async fetch the next tile while this one is in use",
       ratio_of(&Counters::async_copy_bytes, &Counters::global_load_bytes, 0),
       excess_of(&Counters::global_load_bytes, &Counters::async_copy_bytes)},
      {"hidden_load_share", "{}% of its global loads are under way while the tensor cores work",
       "start the copies of a later tile, multiply the tile that has arrived, and only then wait "
       "for those copies",
       ratio_of(&Counters::hidden_load_bytes, &Counters::global_load_bytes, 0),
       excess_of(&Counters::global_load_bytes, &Counters::hidden_load_bytes)},
  };
}

template <class Number>
std::function<double(const Profile&)> of_host(Number HostCounters::*member) {
  return [=](const Profile& profile) { return static_cast<double>(profile.host.*member); };
}

std::vector<Measure> host_measures() {
  return {
      {"copied_bytes", "it moves {} bytes with cudaMemcpy", "",
       of_host(&HostCounters::copied_bytes)},
      {"pageable_bytes", "it copies {} bytes to or from pageable memory",
       "use pinned host memory for each copy", of_host(&HostCounters::pageable_bytes)},
      {"link_bytes", "it moves {} bytes between the host and the GPU",
       "move only what is needed, and only once", of_host(&HostCounters::link_bytes),
       sum_of(&Counters::mapped_bytes, &Counters::faulted_bytes)},
      {"host_touched_bytes", "its host code reads and writes {} bytes of the arguments",
       "let copies and kernels handle the data, and not host code",
       of_host(&HostCounters::touched_bytes)},
      {"allocated_bytes", "it holds up to {} bytes of the GPU's memory", "",
       of_host(&HostCounters::allocated_bytes)},
      {"unfreed_bytes", "it does not free {} bytes", "", of_host(&HostCounters::unfreed_bytes)},
      {"host_calls", "the number of calls with which the host starts GPU work is {}",
       "capture the work that repeats in a graph, and launch the graph",
       of_host(&HostCounters::calls)},
      {"overlap", "the overlap of its copies and kernels is {}, on a scale from 0 to 1",
       "cut the work into chunks, and let each go through a stream without waiting for the others",
       of_host(&HostCounters::overlap)},
  };
}

double launches(const Profile& profile) {
  double total = 0;
  for (const KernelProfile& kernel : profile.kernels) {
    total += static_cast<double>(kernel.launches);
  }
  return total;
}

double most_blocks(const Profile& profile) {
  return static_cast<double>(
      largest_of(profile.kernels, [](const KernelProfile& kernel) { return kernel.grid.count(); }));
}

double most_threads(const Profile& profile) {
  return largest_of(profile.kernels, [](const KernelProfile& kernel) {
    return static_cast<double>(kernel.grid.count() * kernel.block.count());
  });
}

double spill_bytes(const Profile& profile) {
  return largest_of(profile.kernels, [](const KernelProfile& kernel) {
    return kernel.resources.spill_store_bytes + kernel.resources.spill_load_bytes;
  });
}

double lowest_occupancy(const Profile& profile) {
  double lowest = profile.kernels.empty() ? 0 : 1;
  for (const KernelProfile& kernel : profile.kernels) {
    lowest = std::min(lowest, kernel.occupancy.fraction);
  }
  return lowest;
}

std::vector<Measure> execution_measures() {
  const std::string converge = "the 32 threads of a warp should take the same side of a branch";
  return {
      {"launches", "the number of kernel launches is {}",
       "every launch has a fixed cost, so give each one more of the work", launches},
      {"threads", "the number of threads in its largest launch is {}", "", most_threads},
      {"blocks", "the number of blocks in its largest launch is {}", "", most_blocks},
      {"divergent_branch_share", "{}% of its branches split a warp (divergence)", converge,
       ratio_of(&Counters::divergent_branches, &Counters::branches, 0),
       sum_of(&Counters::divergent_branches), FindingKind::divergence},
      {"active_lanes", "on average, {} of a warp's 32 threads are active", converge,
       ratio_of(&Counters::thread_instructions, &Counters::warp_instructions, 0),
       [](const Counters& line) {
         return static_cast<double>(32 * line.warp_instructions - line.thread_instructions);
       },
       FindingKind::divergence},
      {"tensor_flop_share", "tensor cores do {}% of its arithmetic",
       "let each warp multiply whole fragments, with wmma::mma_sync or mma.sync",
       ratio_of(&Counters::tensor_flops, &Counters::flops, 0),
       excess_of(&Counters::flops, &Counters::tensor_flops)},
      {"spill_bytes", "its register spills move {} bytes to and from local memory",
       "use fewer values at the same time, or allow each thread more registers", spill_bytes,
       sum_of(&Counters::local_bytes), FindingKind::spill},
      {"occupancy", "its occupancy is {}%",
       "an SM holds more warps if each block needs fewer registers and less shared memory",
       lowest_occupancy, nullptr, FindingKind::low_occupancy},
  };
}

std::vector<Measure> hopper_measures() {
  return {
      {"tma_load_share", "TMA loads {}% of the bytes that it reads from global memory",
       "let one thread ask for each tile with a bulk or tensor copy (cp.async.bulk)",
       ratio_of(&Counters::bulk_load_bytes, &Counters::global_load_bytes, 0),
       excess_of(&Counters::global_load_bytes, &Counters::bulk_load_bytes)},
      {"wgmma_flop_share", "wgmma does {}% of its arithmetic",
       "let each warpgroup multiply whole tiles with wgmma",
       ratio_of(&Counters::wgmma_flops, &Counters::flops, 0),
       excess_of(&Counters::flops, &Counters::wgmma_flops)},
      {"producer_load_share", "producer warps, which only load, start {}% of its global loads",
       "give the TMA copies to a producer warp, which multiplies nothing itself",
       ratio_of(&Counters::producer_bytes, &Counters::global_load_bytes, 0),
       excess_of(&Counters::global_load_bytes, &Counters::producer_bytes)},
      {"multicast_load_share", "{}% of its global loads go to several blocks at once (multicast)",
       "put blocks that need the same tile in a cluster, and let each multicast a part of it",
       ratio_of(&Counters::multicast_bytes, &Counters::global_load_bytes, 0),
       excess_of(&Counters::global_load_bytes, &Counters::multicast_bytes)},
      {"hidden_store_share", "{}% of its global stores start while the tensor cores work",
       "keep a tile's results in registers, and give them to TMA once the next tile's wgmma runs",
       ratio_of(&Counters::hidden_store_bytes, &Counters::global_store_bytes, 0),
       excess_of(&Counters::global_store_bytes, &Counters::hidden_store_bytes)},
      {"stages_in_flight", "the number of stages that a block loads at once is {}",
       "start the copies for several stages, each with a barrier of its own, before the first wait",
       [](const Profile& profile) { return profile.ring.stages_in_flight; },
       sum_of(&Counters::bulk_load_bytes)},
  };
}

// Any counter's total is a measure. Those that a beginner meets are put in plain words.
Measure total_of(const CounterField& field) {
  static const std::map<std::string_view, std::string> meanings{
      {"global_load_bytes", "it reads {} bytes of global memory"},
      {"global_store_bytes", "it writes {} bytes to global memory"},
      {"local_bytes", "it reads and writes {} bytes of local memory"},
      {"faulted_bytes", "its page faults bring {} bytes of managed memory to the GPU"},
      {"shared_load_wavefronts", "its shared loads take {} passes (wavefronts) in total"},
      {"global_atomics", "the number of its atomics in global memory is {}"},
      {"barriers", "the number of times that a warp waits at a barrier is {}"},
      {"skipped_barriers", "the number of threads that end without reaching a barrier is {}"},
      {"remote_shared_bytes", "it reads and writes {} bytes in other blocks' shared memory"},
      {"mbarrier_waits", "the number of times that a warp waits at an mbarrier is {}"},
      {"flops", "it does {} FLOPs"},
      {"wgmma_flops", "wgmma does {} FLOPs"},
      {"warp_instructions", "its warps run {} instructions in total"}};
  static const std::map<std::string_view, std::string> remedies{
      {"local_bytes",
       "an array stays in registers only if the compiler knows each index, as in an unrolled "
       "loop"}};
  const auto plain = meanings.find(field.name);
  const auto remedy = remedies.find(field.name);
  return {std::string(field.name),
          plain != meanings.end()
              ? plain->second
              : fmt::format("its count of {} is {{}}", replaced(field.name, "_", " ")),
          remedy != remedies.end() ? remedy->second : "", in_total(sum_of(field.member)),
          sum_of(field.member)};
}

bool is_share(const Measure& measure) {
  return measure.meaning.find("{}%") != std::string::npos;
}

std::vector<Measure> all_measures() {
  std::vector<Measure> all = memory_measures();
  std::ranges::move(execution_measures(), std::back_inserter(all));
  std::ranges::move(hopper_measures(), std::back_inserter(all));
  std::ranges::move(host_measures(), std::back_inserter(all));
  std::ranges::transform(counter_fields(), std::back_inserter(all), total_of);
  return all;
}

}  // namespace

double Measure::value(const Profile& profile, const Work& work) const {
  return count(profile) / (per == nullptr ? 1 : work.*per);
}

int Measure::line_to_blame(const Profile& profile) const {
  int worst = 0;
  double most = 0;
  for (const LineProfile& line : profile.lines) {
    if (blame && line.line > 0 && blame(line.counters) > most) {
      most = blame(line.counters);
      worst = line.line;
    }
  }
  return worst;
}

std::string Measure::explain(double value) const {
  // A ratio of 1 means that nothing is wasted, which has a name of its own.
  static const std::map<std::string_view, std::string> at_best{
      {"global_load_sector_ratio", "its global loads are coalesced"},
      {"global_store_sector_ratio", "its global stores are coalesced"},
      {"shared_load_wavefront_ratio", "its shared loads have no bank conflicts"},
      {"shared_store_wavefront_ratio", "its shared stores have no bank conflicts"},
      {"global_bytes_ratio", "it moves only the bytes that the problem needs"}};
  if (const auto best = at_best.find(name); best != at_best.end() && figure(value) == "1") {
    return best->second;
  }
  constexpr std::string_view share = "{}% of";
  if (const std::size_t at = meaning.find(share);
      at != std::string::npos && (value == 0 || value == 1)) {
    return std::string(meaning).replace(at, share.size(), value == 0 ? "none of" : "all of");
  }
  return fmt::format(fmt::runtime(meaning), figure(is_share(*this) ? 100 * value : value));
}

std::string Measure::with_unit(double value) const {
  if (is_share(*this)) {
    return figure(100 * value) + "%";
  }
  return figure(value) + (meaning.find("{} times") == std::string::npos ? "" : " times");
}

const std::vector<Measure>& measures() {
  static const std::vector<Measure> all = all_measures();
  return all;
}

const Measure& measure_named(std::string_view name) {
  for (const Measure& measure : measures()) {
    if (measure.name == name) {
      return measure;
    }
  }
  throw Error("unknown measure." + suggestion(name, mapped(measures(), &Measure::name),
                                              " docs/author/course-format.md lists them."));
}

}  // namespace labrun
