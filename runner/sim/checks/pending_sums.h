// Finds a use of wgmma's accumulators before the wait. Unoptimised code moves them about, through
// local memory and calls, and that is no use. So each copy is tagged with the wgmma that it awaits.
#pragma once

#include "sim/machine/block.h"

namespace labrun::sim {

class PendingSums final : public Observer {
 public:
  void on_block_start(Block& block) override;
  void on_instruction(Warp& warp, const Instruction& instruction, LaneMask lanes) override;
  void on_access(Warp& warp, const Instruction& instruction, const Access& access, Touch touch,
                 LaneMask unchanged) override;
  void on_wgmma(Warp& warp, const Instruction& instruction) override;
  void on_group(Warp& warp, const Instruction& instruction, LaneMask lanes, GroupUse use) override;
};

}  // namespace labrun::sim
