#include <algorithm>

#include "sim/code/basic_block.h"

namespace labrun::sim {
namespace {

using Group = std::vector<std::uint32_t>;

// Tarjan's algorithm, applied again inside each loop with the edges back to its head taken out.
class Orderer {
 public:
  Orderer(const InstructionSet& set, std::vector<BasicBlock>& blocks)
      : set_(set), blocks_(blocks), number_(blocks.size()), low_(blocks.size()) {}

  void append_from(std::uint32_t start) {
    for (const Group& group : components_from(start)) {
      const std::uint32_t head = group.front();
      if (group.size() == 1 && std::ranges::count(targets(head), head) == 0) {
        order.push_back(head);
        continue;
      }
      const auto latch = static_cast<std::uint32_t>(blocks_.size());
      blocks_.push_back({jump_to(set_, head)});
      blocks_[latch].back().site = blocks_[head].front().site;
      number_.push_back(finished);
      low_.push_back(0);
      for (const std::uint32_t member : group) {
        std::ranges::replace(targets(member), head, latch);
        number_[member] = unvisited;
      }
      append_from(head);
      order.push_back(latch);
    }
  }

  std::vector<std::uint32_t> order;

 private:
  static constexpr std::uint32_t unvisited = 0;
  static constexpr std::uint32_t finished = ~0U;

  std::vector<std::uint32_t>& targets(std::uint32_t block) { return blocks_[block].back().targets; }

  // The strongly connected components among the unvisited blocks, each before its successors.
  std::vector<Group> components_from(std::uint32_t start) {
    std::vector<Group> components;
    Group open;
    std::vector<std::pair<std::uint32_t, std::size_t>> path;  // Each block with its next edge.
    const auto visit = [&](std::uint32_t block) {
      number_[block] = low_[block] = ++visits_;
      open.push_back(block);
      path.emplace_back(block, 0);
    };
    for (visit(start); !path.empty();) {
      const auto [block, edge] = path.back();
      if (edge < targets(block).size()) {
        const std::uint32_t next = targets(block)[edge];
        if (number_[next] == unvisited) {
          visit(next);
          continue;
        }
        if (number_[next] != finished) {
          low_[block] = std::min(low_[block], low_[next]);
        }
        ++path.back().second;
        continue;
      }
      path.pop_back();
      if (low_[block] == number_[block]) {
        const auto first = std::find(open.rbegin(), open.rend(), block).base() - 1;
        for (const std::uint32_t member : components.emplace_back(first, open.end())) {
          number_[member] = finished;
        }
        open.erase(first, open.end());
      }
    }
    std::ranges::reverse(components);
    return components;
  }

  const InstructionSet& set_;
  std::vector<BasicBlock>& blocks_;
  std::vector<std::uint32_t> number_;
  std::vector<std::uint32_t> low_;
  std::uint32_t visits_ = 0;
};

}  // namespace

std::vector<std::uint32_t> order_blocks(const InstructionSet& set,
                                        std::vector<BasicBlock>& blocks) {
  Orderer orderer(set, blocks);
  orderer.append_from(0);
  return std::move(orderer.order);
}

}  // namespace labrun::sim
