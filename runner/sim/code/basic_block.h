// A function as basic blocks, and the two passes that prepare it for the interpreter.
#pragma once

#include <vector>

#include "sim/code/symbols.h"

namespace labrun::sim {

// It ends in a branch, whose targets are other blocks, or in an instruction that leaves.
using BasicBlock = std::vector<Instruction>;

inline Instruction jump_to(const InstructionSet& set, std::uint32_t target) {
  return {.handler = set.jump, .flow = Flow::branch, .counted = false, .targets = {target}};
}

// The reachable blocks, from block 0 on, each before those that it leads to and with every loop in
// one piece. Adds a block to the end of each loop for its lanes to gather in. A warp that always
// runs its earliest lanes first then reconverges where a GPU's does.
std::vector<std::uint32_t> order_blocks(const InstructionSet& set, std::vector<BasicBlock>& blocks);

// Replaces provisional rows with real ones. Registers that live inside one block share rows, which
// keeps a warp's registers in the CPU's cache. Also finds the registers that may be read unset.
void allocate_rows(Symbols& symbols, std::vector<BasicBlock>& blocks,
                   const std::vector<std::uint32_t>& order, Routine& routine);

}  // namespace labrun::sim
