// Hopper's instructions are written as inline PTX, nearly always each in a small function of its
// own. The line that a student needs to hear of is then the call, and not the `asm`.
#pragma once

#include <map>
#include <string_view>

#include "sim/code/loaded_program.h"

namespace labrun::sim {

// Whether it starts or waits for work that goes on beside the threads: mbarrier, TMA or wgmma.
// setmaxnreg counts too, since it waits for other warps.
bool is_asynchronous(std::string_view opcode);

// The sites of those that stand in such a wrapper, or in a header. Site 0 is the function's caller.
std::map<const ptx::Instruction*, Site> call_sites_in(const Program& program,
                                                      const ptx::Function& function);

}  // namespace labrun::sim
