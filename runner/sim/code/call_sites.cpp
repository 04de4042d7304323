#include "sim/code/call_sites.h"

#include <algorithm>
#include <set>

namespace labrun::sim {

bool is_asynchronous(std::string_view opcode) {
  static constexpr std::array starts{
      "mbarrier",          "wgmma",    "cp.async.bulk", "cp.reduce",
      "cp.async.mbarrier", "st.async", "red.async",     "barrier.cluster"};
  return std::ranges::any_of(starts, [&](const char* start) { return opcode.starts_with(start); });
}

std::map<const ptx::Instruction*, Site> call_sites_in(const Program& program,
                                                      const ptx::Function& function) {
  const std::vector<ptx::Location>& locations = program.module.locations;
  const auto site_at = [&](std::uint32_t location) {
    return location == ptx::Location::none ? Site{0} : program.site_of_location[location];
  };
  const auto is_in_header = [&](Site site) { return !program.sites[site].file.empty(); };
  std::vector<const ptx::Instruction*> written_out;
  std::map<Site, std::set<Site>> sites_by_caller;
  for (const ptx::Instruction& instruction : function.instructions) {
    const Site site = is_asynchronous(instruction.opcode) ? site_at(instruction.location) : Site{0};
    if (site != 0 && program.sites[site].line == locations[instruction.location].line) {
      written_out.push_back(&instruction);
      sites_by_caller[site_at(locations[instruction.location].inlined_at)].insert(site);
    }
  }
  std::map<const ptx::Instruction*, Site> found;
  for (const ptx::Instruction* instruction : written_out) {
    std::uint32_t caller = locations[instruction->location].inlined_at;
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
