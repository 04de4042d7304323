#include "sim/checks/data_flow.h"

#include <algorithm>
#include <cstring>
#include <numeric>
#include <utility>

#include "support/error.h"

namespace labrun::sim {
namespace {

// The writers that are no instruction.
constexpr std::uint32_t nobody = 0;
constexpr std::uint32_t input = 1;
constexpr std::uint32_t host = 2;

constexpr std::size_t max_nodes = 1 << 24;

// The writer of each unit of a region. A unit is as wide as all writes so far allow.
struct Writers {
  std::uint32_t unit() const { return 1U << shift; }
  std::uint32_t& at(std::size_t position) { return of_unit[position >> shift]; }

  // Makes the units narrow enough for a range whose start and size, or-ed together, give `bits`.
  void fit(std::size_t bits) {
    if (const auto finer = static_cast<unsigned>(std::countr_zero(bits | unit())); finer != shift) {
      std::vector<std::uint32_t> split(of_unit.size() << (shift - finer));
      for (std::size_t index = 0; index < split.size(); ++index) {
        split[index] = at(index << finer);
      }
      of_unit = std::move(split);
      shift = finer;
    }
  }

  std::vector<std::uint32_t> of_unit;  // With an Octet to spare.
  unsigned shift = 4;
  // At least so many bytes have the latest writer. In a tile, that is often all of them.
  std::uint32_t latest = nobody;
  std::size_t bytes_of_latest = 0;
};

inline Writers& writers_of(const Region& region) {
  auto& writers = region.notes.of<Writers>();
  const std::size_t units = (region.data.size() >> writers.shift) + octet_lanes;
  if (writers.of_unit.size() < units) [[unlikely]] {
    const bool is_given = region.role == BufferRole::input || region.role == BufferRole::in_out;
    if (writers.of_unit.empty() && is_given) {
      writers.latest = input;
      writers.bytes_of_latest = region.data.size();
    }
    writers.of_unit.resize(units, is_given ? input : nobody);
  }
  return writers;
}

// Whether one node wrote every byte around a compact access. The units must be words, or wider.
LABRUN_VECTORISED bool has_one_writer(const Access& access, Writers& writers,
                                      std::uint32_t writer) {
  Octet difference{};
  for (unsigned index = 0; index < octets; ++index) {
    Octet some;
    std::memcpy(&some, &writers.at(access.window(index)), sizeof some);
    difference |= some ^ writer;
  }
  return is_zero(difference);
}

void set_writer(Range range, std::uint32_t writer) {
  Writers& writers = writers_of(range.region);
  writers.fit(range.first | range.bytes);
  writers.latest = writer;
  writers.bytes_of_latest = range.bytes;
  std::fill_n(&writers.at(range.first), range.bytes >> writers.shift, writer);
}

// Adds the bytes of a range to the counts of their writers.
void count_by_writer(Range range, std::map<std::uint32_t, std::uint64_t>& counts) {
  Writers& writers = writers_of(range.region);
  for (std::size_t at = range.first, end = at + range.bytes; at < end;) {
    const std::size_t start = at;
    while (at < end && writers.at(at) == writers.at(start)) {
      at = std::min(end, (at | (writers.unit() - 1)) + 1);
    }
    counts[writers.at(start)] += at - start;
  }
}

}  // namespace

DataFlow::DataFlow() : nodes_(host + 1) {}

void DataFlow::begin_launch(const Image& image) {
  if (nodes_.size() + image.code.size() > max_nodes) {
    throw Unsupported("This case makes too many launches for the simulator to count them.");
  }
  if (!dependences_.contains(&image)) {
    dependences_[&image] = dependences_in(image);
  }
  const bool host_has_results = !read_by_host_.empty() && read_by_host_.rbegin()->first > host;
  launches_.push_back(
      {&image, &dependences_[&image], static_cast<NodeId>(nodes_.size()), host_has_results});
  nodes_.resize(nodes_.size() + image.code.size());
}

void DataFlow::note_load(const Access& access) {
  Writers& writers = writers_of(*access.region);
  const std::uint32_t step = std::min(access.bytes, writers.unit());
  Node& node = nodes_[current_];
  NodeId previous = node.sources.empty() ? nobody : node.sources.back();
  // In a loop, a whole warp mostly reads from the writer that it read from last.
  if ((writers.latest == previous && writers.bytes_of_latest == access.region->data.size()) ||
      (access.is_compact && step == 4 && has_one_writer(access, writers, previous))) {
    node.input_bytes += previous == input ? lane_count(access.lanes) * access.bytes : 0;
    return;
  }
  if (access.lanes == all_lanes && step == access.bytes) {
    NodeId difference = 0;
#pragma GCC unroll 32
    for (unsigned lane = 0; lane < warp_size; ++lane) {
      difference |= writers.at(access.positions[lane]) ^ previous;
    }
    if (difference == 0) {
      node.input_bytes += previous == input ? warp_size * step : 0;
      return;
    }
  }
  for (const unsigned lane : Lanes{access.lanes}) {
    for (std::uint32_t offset = 0; offset < access.bytes; offset += step) {
      const NodeId writer = writers.at(access.positions[lane] + offset);
      node.input_bytes += writer == input ? step : 0;
      if (writer == previous) {
        continue;
      }
      add_source(previous = writer);
    }
  }
}

void DataFlow::add_source(NodeId writer) {
  std::vector<NodeId>& sources = nodes_[current_].sources;
  const bool is_new = sources.size() < 16
                          ? std::ranges::count(sources, writer) == 0
                          : edges_.insert(std::uint64_t{current_} << 32 | writer).second;
  if (is_new) {
    sources.push_back(writer);
  }
}

void DataFlow::note_async_access(const AsyncAccess& access) {
  Writers& writers = writers_of(*access.region);
  const std::uint32_t step = writers.unit();
  NodeId previous = nobody;
  for (const auto [first, bytes] : access.extents) {
    for (std::uint32_t at = first; at < first + bytes && access.touch != Touch::write; at += step) {
      nodes_[current_].input_bytes += writers.at(at) == input ? step : 0;
      if (writers.at(at) != previous) {
        add_source(previous = writers.at(at));
      }
    }
    if (access.touch != Touch::read) {
      nodes_[current_].stores = true;
      set_writer({*access.region, first, bytes}, current_);
    }
  }
}

// Writing again what is there already makes nothing.
void DataFlow::note_store(const Access& access, bool changed_nothing) {
  nodes_[current_].stores = true;
  Writers& writers = writers_of(*access.region);
  writers.fit(
      std::reduce(access.positions.begin(), access.positions.end(), access.bytes, std::bit_or<>()));
  const std::uint32_t units = access.bytes >> writers.shift;
  const NodeId node = current_;
  if (std::exchange(writers.latest, node) != node) {
    writers.bytes_of_latest = 0;
  } else if (writers.bytes_of_latest == access.region->data.size()) {
    return;
  }
  for (const unsigned lane : Lanes{access.lanes}) {
    NodeId* const first = &writers.at(access.positions[lane]);
    if (!changed_nothing || *first <= input) {
      for (NodeId& writer : std::span(first, units)) {
        writers.bytes_of_latest += std::exchange(writer, node) != node ? writers.unit() : 0;
      }
    }
  }
}

const Instruction* DataFlow::writer_in_launch(const Access& access, unsigned lane) const {
  const NodeId writer = writers_of(*access.region).at(access.positions[lane]);
  const LaunchRecord& launch = launches_.back();
  return writer >= launch.first_node ? &launch.image->code[writer - launch.first_node] : nullptr;
}

void DataFlow::note_copy(Range to, Range from) {
  Writers& source = writers_of(from.region);
  Writers& target = writers_of(to.region);
  target.fit(to.first | from.first | to.bytes | source.unit());
  std::vector<NodeId> copied(to.bytes >> target.shift);
  for (std::size_t index = 0; index < copied.size(); ++index) {
    copied[index] = source.at(from.first + (index << target.shift));
  }
  target.bytes_of_latest = 0;
  std::ranges::copy(copied, &target.at(to.first));
}

void DataFlow::note_fill(Range range) {
  set_writer(range, nobody);
}

void DataFlow::note_host_write(Range range) {
  set_writer(range, host);
}

void DataFlow::note_host_read(Range range) {
  count_by_writer(range, read_by_host_);
}

const DataFlow::LaunchRecord& DataFlow::launch_of(NodeId node) const {
  return *std::prev(std::ranges::upper_bound(launches_, node, {}, &LaunchRecord::first_node));
}

std::vector<bool> DataFlow::reaching(const std::map<NodeId, std::uint64_t>& outputs,
                                     bool through_host) const {
  std::vector<bool> needed(nodes_.size());
  std::vector<bool> launch_needed(launches_.size());
  std::vector<NodeId> pending;
  const auto need = [&](const std::vector<NodeId>& nodes, NodeId first = 0) {
    for (const NodeId node : nodes) {
      if (!needed[first + node]) {
        needed[first + node] = true;
        pending.push_back(first + node);
      }
    }
  };
  for (const auto& [writer, bytes] : outputs) {
    need({writer});
  }
  while (!pending.empty()) {
    const NodeId node = pending.back();
    pending.pop_back();
    if (node == host && through_host) {
      for (const auto& [writer, bytes] : read_by_host_) {
        need({writer});
      }
    }
    if (node <= host) {
      continue;
    }
    const LaunchRecord& launch = launch_of(node);
    const std::vector<Dependences>& all = *launch.dependences;
    const Dependences& own = all[node - launch.first_node];
    need(nodes_[node].sources);
    for (const auto* list : {&own.operands, &own.values, &own.branches}) {
      need(*list, launch.first_node);
    }
    const auto number = static_cast<std::size_t>(&launch - launches_.data());
    if (!launch_needed[number]) {
      launch_needed[number] = true;
      need(launch.follows_host_read ? std::vector{host} : std::vector<NodeId>());
      // A guard is of use also on a case in which it never lets a thread in.
      for (std::uint32_t index = 0; index < all.size(); ++index) {
        if (!nodes_[launch.first_node + index].executed && launch.image->code[index].counted) {
          need(all[index].branches, launch.first_node);
        }
      }
    }
  }
  return needed;
}

bool DataFlow::is_copy_of(NodeId node, NodeId original, std::unordered_set<NodeId>& seen) const {
  if (node <= host) {
    return node == original;
  }
  if (!seen.insert(node).second || !nodes_[node].executed) {
    return true;
  }
  const LaunchRecord& launch = launch_of(node);
  const Instruction& instruction = launch.image->code[node - launch.first_node];
  const Dependences& own = (*launch.dependences)[node - launch.first_node];
  std::vector<NodeId> from = nodes_[node].sources;
  const bool is_move = instruction.spread == Spread::rows;
  if (from.empty() && (is_move || nodes_[node].stores)) {
    from = own.values;
    if (is_move) {
      std::ranges::copy(own.operands, std::back_inserter(from));
    }
    std::ranges::for_each(from, [&](NodeId& index) { index += launch.first_node; });
  }
  return !from.empty() && !instruction.updates && instruction.flops == 0 &&
         std::ranges::all_of(from, [&](NodeId each) { return is_copy_of(each, original, seen); });
}

std::uint64_t DataFlow::bytes_copied_from(
    NodeId original, const std::map<NodeId, std::uint64_t>& bytes_by_writer) const {
  std::uint64_t total = 0;
  for (const auto& [writer, bytes] : bytes_by_writer) {
    std::unordered_set<NodeId> seen;
    total += is_copy_of(writer, original, seen) ? bytes : 0;
  }
  return total;
}

UsefulWork DataFlow::useful_work(std::deque<Region>& allocations) const {
  std::map<NodeId, std::uint64_t> outputs;
  for (Region& region : allocations) {
    count_by_writer({region, 0, region.is_output() ? region.data.size() : 0}, outputs);
  }
  UsefulWork work{.input_bytes_on_host = bytes_copied_from(input, read_by_host_),
                  .output_bytes_from_host = bytes_copied_from(host, outputs)};
  const std::vector<bool> needed = reaching(outputs, true);
  const std::vector<bool> needed_directly = reaching(outputs, false);
  for (const LaunchRecord& launch : launches_) {
    std::vector<bool>& useful = work.instructions.emplace_back();
    const auto first = needed.begin() + launch.first_node;
    if (std::count(first, first + std::ssize(launch.image->code), true) == 0) {
      work.has_waste = true;
      continue;
    }
    for (NodeId node = launch.first_node; const Instruction& instruction : launch.image->code) {
      // Barriers and their kin make no value, and go with their launch.
      const bool makes_nothing =
          (instruction.writes.empty() && !nodes_[node].stores && instruction.targets.size() < 2) ||
          (instruction.source != nullptr && instruction.source->opcode.starts_with("mbarrier"));
      useful.push_back(needed[node] || makes_nothing);
      work.has_waste = work.has_waste || (nodes_[node].executed && !useful.back());
      work.input_bytes_in_kernels += needed_directly[node] ? nodes_[node].input_bytes : 0;
      ++node;
    }
  }
  return work;
}

}  // namespace labrun::sim
