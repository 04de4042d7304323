// Follows data from the inputs to the outputs while a case is counted, so that evidence can leave
// out the work that no output depends on. Its nodes are the instructions of each launch. Each byte
// of memory knows the node that wrote it, and a load depends on those.
#pragma once

#include <deque>
#include <map>
#include <unordered_set>
#include <vector>

#include "sim/checks/useful_work.h"
#include "sim/code/dependences.h"
#include "sim/machine/observer.h"

namespace labrun::sim {

class DataFlow {
 public:
  DataFlow();

  void begin_launch(const Image& image);
  void note_instruction(std::uint32_t index) {
    current_ = launches_.back().first_node + index;
    nodes_[current_].executed = true;
  }

  // By the instruction that was noted last.
  void note_load(const Access& access);
  void note_store(const Access& access, bool changed_nothing);
  void note_async_access(const AsyncAccess& access);

  // An instruction of the running launch that wrote what this access reads; null if there is none.
  const Instruction* writer_in_launch(const Access& access, unsigned lane) const;

  static void note_copy(Range to, Range from);
  static void note_fill(Range range);
  static void note_host_write(Range range);
  void note_host_read(Range range);

  UsefulWork useful_work(std::deque<Region>& allocations) const;

 private:
  using NodeId = std::uint32_t;

  struct Node {
    std::vector<NodeId> sources;  // The writers of what it has loaded.
    std::uint64_t input_bytes = 0;
    bool executed = false;
    bool stores = false;
  };

  struct LaunchRecord {
    const Image* image = nullptr;
    const std::vector<Dependences>* dependences = nullptr;
    NodeId first_node = 0;
    bool follows_host_read = false;  // So its arguments may hold what the host has read.
  };

  void add_source(NodeId writer);
  const LaunchRecord& launch_of(NodeId node) const;
  std::vector<bool> reaching(const std::map<NodeId, std::uint64_t>& outputs,
                             bool through_host) const;
  bool is_copy_of(NodeId node, NodeId original, std::unordered_set<NodeId>& seen) const;
  std::uint64_t bytes_copied_from(NodeId original,
                                  const std::map<NodeId, std::uint64_t>& bytes_by_writer) const;

  std::map<const Image*, std::vector<Dependences>> dependences_;
  std::vector<LaunchRecord> launches_;
  std::vector<Node> nodes_;
  std::unordered_set<std::uint64_t> edges_;
  std::map<NodeId, std::uint64_t> read_by_host_;  // Bytes, by their writer.
  NodeId current_ = 0;
};

}  // namespace labrun::sim
