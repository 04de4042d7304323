#include "sim/code/call_sites.h"

#include <algorithm>
#include <set>

namespace labrun::sim {
namespace {

// The location of the call that was inlined at `location`, or none. Unoptimised code does not say.
// But a function is written above its callers, and the call's line comes before its body.
std::uint32_t inlined_call(const Program& program, const ptx::Function& function,
                           std::uint32_t location) {
  const std::vector<ptx::Location>& locations = program.module.locations;
  const ptx::Location& own = locations[location];
  const std::uint32_t first =
      std::ranges::min_element(function.instructions, {}, &ptx::Instruction::location)->location;
  if (program.optimised || own.inlined_at != ptx::Location::none ||
      (own.file == locations[first].file && own.line >= locations[first].line)) {
    return own.inlined_at;
  }
  while (location-- > first) {
    const ptx::Location& earlier = locations[location];
    if (earlier.file == locations[first].file &&
        earlier.line > (earlier.file == own.file ? own.line : 0)) {
      return location;
    }
  }
  return ptx::Location::none;
}

}  // namespace

bool is_asynchronous(std::string_view opcode) {
  static constexpr std::array starts{
      "mbarrier", "wgmma",     "cp.async.bulk",   "cp.reduce", "cp.async.mbarrier",
      "st.async", "red.async", "barrier.cluster", "setmaxnreg"};
  return std::ranges::any_of(starts, [&](const char* start) { return opcode.starts_with(start); });
}

std::map<const ptx::Instruction*, Site> call_sites_in(const Program& program,
                                                      const ptx::Function& function) {
  const std::vector<ptx::Location>& locations = program.module.locations;
  const auto site_at = [&](std::uint32_t location) {
    return location == ptx::Location::none ? Site{0} : program.site_of_location[location];
  };
  const auto is_in_header = [&](Site site) { return !program.sites[site].file.empty(); };
  std::map<const ptx::Instruction*, std::uint32_t> callers;
  std::map<Site, std::set<Site>> sites_by_caller;
  for (const ptx::Instruction& instruction : function.instructions) {
    const Site site = is_asynchronous(instruction.opcode) ? site_at(instruction.location) : Site{0};
    if (site != 0 && program.sites[site].line == locations[instruction.location].line) {
      const std::uint32_t caller = callers[&instruction] =
          inlined_call(program, function, instruction.location);
      sites_by_caller[site_at(caller)].insert(site);
    }
  }
  std::map<const ptx::Instruction*, Site> found;
  for (auto [instruction, caller] : callers) {
    if (sites_by_caller[site_at(caller)].size() > 1 &&
        !is_in_header(site_at(instruction->location))) {
      continue;
    }
    while (is_in_header(site_at(caller))) {
      caller = locations[caller].inlined_at;
    }
    if (site_at(caller) != 0 || !function.is_kernel) {
      found[instruction] = site_at(caller);
    }
  }
  return found;
}

}  // namespace labrun::sim
