#include "sim/checks/data_flow.h"

#include <algorithm>
#include <cstring>

#include "support/error.h"

namespace labrun::sim {
namespace {

// The writers that are no instruction.
constexpr std::uint32_t nobody = 0;
constexpr std::uint32_t input = 1;
constexpr std::uint32_t host = 2;

constexpr std::size_t max_nodes = 1 << 24;

struct Writers {
  std::vector<std::uint32_t> of_byte;
  std::uint32_t narrowest = 16;
};

std::uint32_t* writers_of(const Region& region) {
  std::vector<std::uint32_t>& writers = region.notes.of<Writers>().of_byte;
  if (writers.size() < region.data.size()) {
    const bool is_given = region.role == BufferRole::input || region.role == BufferRole::in_out;
    writers.resize(region.data.size(), is_given ? input : nobody);
  }
  return writers.data();
}

void note_width(const Region& region, std::size_t first, std::size_t bytes) {
  std::uint32_t& narrowest = region.notes.of<Writers>().narrowest;
  narrowest = 1U << std::countr_zero(first | bytes | narrowest);
}

// Whether one node wrote every byte around a compact access.
LABRUN_VECTORISED bool has_one_writer(const Access& access, const std::uint32_t* writers,
                                      std::uint32_t writer) {
  Octet difference{};
  for (unsigned index = 0; index < octets; ++index) {
    for (unsigned part = 0; part < 4; ++part) {
      Octet some;
      std::memcpy(&some, writers + access.window(index) + std::size_t{part} * octet_lanes,
                  sizeof some);
      difference |= some ^ writer;
    }
  }
  return is_zero(difference);
}

void set_writer(Range range, std::uint32_t writer) {
  std::fill_n(writers_of(range.region) + range.first, range.bytes, writer);
  note_width(range.region, range.first, range.bytes);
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
  const NodeId* const writers = writers_of(*access.region);
  const std::uint32_t step = std::min(access.bytes, access.region->notes.of<Writers>().narrowest);
  Node& node = nodes_[current_];
  NodeId previous = node.sources.empty() ? nobody : node.sources.back();
  // In a loop, a whole warp mostly reads from the writer that it read from last.
  if (access.is_compact && has_one_writer(access, writers, previous)) {
    node.input_bytes += previous == input ? warp_size * access.bytes : 0;
    return;
  }
  if (access.lanes == all_lanes && step == access.bytes) {
    NodeId difference = 0;
#pragma GCC unroll 32
    for (unsigned lane = 0; lane < warp_size; ++lane) {
      difference |= writers[access.positions[lane]] ^ previous;
    }
    if (difference == 0) {
      node.input_bytes += previous == input ? warp_size * step : 0;
      return;
    }
  }
  for (const unsigned lane : Lanes{access.lanes}) {
    for (std::uint32_t offset = 0; offset < access.bytes; offset += step) {
      const NodeId writer = writers[access.positions[lane] + offset];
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
  const NodeId* const writers = writers_of(*access.region);
  const std::uint32_t step = access.region->notes.of<Writers>().narrowest;
  NodeId previous = nobody;
  for (const auto [first, bytes] : access.extents) {
    for (std::uint32_t at = first; at < first + bytes && access.touch != Touch::write; at += step) {
      nodes_[current_].input_bytes += writers[at] == input ? step : 0;
      if (writers[at] != previous) {
        add_source(previous = writers[at]);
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
  NodeId* const writers = writers_of(*access.region);
  note_width(*access.region, 0, access.bytes);
  for (const unsigned lane : Lanes{access.lanes}) {
    NodeId* const first = writers + access.positions[lane];
    if (!changed_nothing || *first <= input) {
      std::fill_n(first, access.bytes, current_);
    }
  }
}

const Instruction* DataFlow::writer_in_launch(const Access& access, unsigned lane) const {
  const NodeId writer = writers_of(*access.region)[access.positions[lane]];
  const LaunchRecord& launch = launches_.back();
  return writer >= launch.first_node ? &launch.image->code[writer - launch.first_node] : nullptr;
}

void DataFlow::note_copy(Range to, Range from) {
  const NodeId* const source = writers_of(from.region) + from.first;
  std::ranges::copy(std::vector(source, source + to.bytes), writers_of(to.region) + to.first);
  note_width(to.region, to.first | from.first | from.region.notes.of<Writers>().narrowest,
             to.bytes);
}

void DataFlow::note_fill(Range range) {
  set_writer(range, nobody);
}

void DataFlow::note_host_write(Range range) {
  set_writer(range, host);
}

void DataFlow::note_host_read(Range range) {
  for (const NodeId writer : std::span(writers_of(range.region) + range.first, range.bytes)) {
    ++read_by_host_[writer];
  }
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
    const std::span writers(writers_of(region), region.is_output() ? region.data.size() : 0);
    for (auto run = writers.begin(); run != writers.end();) {
      const auto end = std::find_if(run, writers.end(), [&](NodeId each) { return each != *run; });
      outputs[*run] += static_cast<std::uint64_t>(end - run);
      run = end;
    }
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
