// A file's source with the simulator's counts beside each line.
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "model/warp_access.h"
#include "report/excerpt.h"
#include "report/render.h"
#include "report/ring_picture.h"
#include "report/text.h"
#include "report/warp_picture.h"
#include "support/lines.h"
#include "support/wording.h"

namespace labrun {
namespace {

constexpr std::string_view profile_margin = "     │ ";

constexpr std::array<std::pair<AccessKind, std::string_view>, 4> access_kinds{{
    {AccessKind::global_load, "global loads"},
    {AccessKind::global_store, "global stores"},
    {AccessKind::shared_load, "shared loads"},
    {AccessKind::shared_store, "shared stores"},
}};

constexpr std::array<std::pair<std::uint64_t Counters::*, std::string_view>, 11> other_counts{{
    {&Counters::bulk_load_bytes, "TMA-loaded byte"},
    {&Counters::bulk_store_bytes, "TMA-stored byte"},
    {&Counters::remote_shared_bytes, "remote shared byte"},
    {&Counters::mbarrier_waits, "mbarrier wait"},
    {&Counters::flops, "FLOP"},
    {&Counters::divergent_branches, "warp divergence"},
    {&Counters::barriers, "barrier arrival"},
    {&Counters::shuffles, "shuffle"},
    {&Counters::global_atomics, "global atomic"},
    {&Counters::shared_atomics, "shared atomic"},
    {&Counters::local_bytes, "local byte"},
}};

struct Remark {
  std::string text;
  bool wasteful = false;
};

std::vector<Remark> remarks_on(const Counters& counters) {
  std::vector<Remark> remarks;
  for (const auto& [kind, label] : access_kinds) {
    const AccessCost cost = cost_of(counters, kind);
    if (cost.requests == 0) {
      continue;
    }
    const bool wasteful = cost.actual > cost.ideal;
    const double ratio = static_cast<double>(cost.actual) / static_cast<double>(cost.ideal);
    remarks.push_back({fmt::format("{}: {}, {} ({})", label, counted(cost.requests, "request"),
                                   counted(cost.actual, is_global(kind) ? "sector" : "wavefront"),
                                   wasteful ? figure(ratio) + " times the minimum" : "the minimum"),
                       wasteful});
  }
  std::vector<std::string> others;
  for (const auto& [member, noun] : other_counts) {
    if (counters.*member > 0) {
      others.push_back(counted(counters.*member, noun));
    }
  }
  if (!others.empty()) {
    remarks.push_back({listed(others, "and")});
  }
  return remarks;
}

void add_source(Page& page, std::string_view source, const Profile& profile) {
  page.gap();
  int number = 0;
  for (const std::string_view line : lines_of(source)) {
    page.add(fmt::format("{:>4} │ ", ++number), Ink::faint);
    page.add(clipped(printable(line), page.room())).end_line();
    const auto counts = std::ranges::lower_bound(profile.lines, number, {}, &LineProfile::line);
    if (counts == profile.lines.end() || counts->line != number) {
      continue;
    }
    for (const Remark& remark : remarks_on(counts->counters)) {
      page.add(profile_margin, Ink::faint).add("    ↳ ", Ink::faint);
      page.paragraph(remark.text, remark.wasteful ? Ink::yellow : Ink::green);
    }
  }
}

std::string shape_of(const Dim3& size) {
  if (size.z > 1) {
    return fmt::format("{}×{}×{}", size.x, size.y, size.z);
  }
  return size.y > 1 ? fmt::format("{}×{}", size.x, size.y) : std::to_string(size.x);
}

void add_kernel(Page& page, const KernelProfile& kernel) {
  const KernelResources& needs = kernel.resources;
  page.gap().add("  ").add(kernel.name, Ink::bold).add(": ");
  page.paragraph(fmt::format("{} launch{}, grid {}, block {}", kernel.launches,
                             kernel.launches == 1 ? "" : "es", shape_of(kernel.grid),
                             shape_of(kernel.block)));
  page.add("    ").paragraph(fmt::format(
      "each thread has {} registers and spills {} bytes; each block has {} bytes of shared memory",
      needs.registers, needs.spill_store_bytes,
      static_cast<std::uint32_t>(needs.static_shared_bytes) + kernel.dynamic_shared_bytes));
  page.add("    ").paragraph(fmt::format(
      "occupancy {:.0f}%: {} on each SM, limited by {}", 100 * kernel.occupancy.fraction,
      counted(kernel.occupancy.blocks_per_multiprocessor, "block"), kernel.occupancy.limited_by));
}

void add_totals(Page& page, const Profile& profile) {
  const Counters& totals = profile.totals;
  page.gap().add("  ").paragraph("In total", Ink::bold);
  for (const Remark& remark : remarks_on(totals)) {
    page.add("    ").paragraph(remark.text);
  }
  page.add("    ").paragraph(
      fmt::format("the threads load {} bytes of global memory and store {}; cudaMemcpy moves {}",
                  totals.global_load_bytes, totals.global_store_bytes, profile.host.copied_bytes));
  const HostCounters& host = profile.host;
  if (host.link_bytes > 0) {
    page.add("    ").paragraph(fmt::format(
        "{} bytes move between host and GPU: {} in copies of pageable memory, {} in page faults",
        host.link_bytes, host.pageable_bytes, totals.faulted_bytes));
  }
  if (host.link_bytes > totals.faulted_bytes + totals.mapped_bytes) {
    page.add("    ").paragraph(fmt::format(
        "the overlap of copies and kernels is {:.2f}, on a scale from 0 to 1", host.overlap));
  }
  if (host.calls > 1) {
    page.add("    ").paragraph(fmt::format(
        "the host makes {} calls that start GPU work or capture it in a graph", host.calls));
  }
}

// The line that wastes most; if none wastes anything, the one that costs most.
void add_worst_access(Page& page, const Profile& profile) {
  const WarpAccess* worst = nullptr;
  int worst_line = 0;
  std::pair<std::uint64_t, std::uint64_t> most;
  for (const LineProfile& line : profile.lines) {
    for (const WarpAccess& access : line.worst) {
      const AccessCost cost = cost_of(line.counters, access.kind);
      const std::pair rank{cost.actual - std::min(cost.actual, cost.ideal), cost.actual};
      if (rank > most) {
        most = rank;
        worst = &access;
        worst_line = line.line;
      }
    }
  }
  if (worst != nullptr) {
    add_warp_picture(page, worst_line, *worst);
  }
}

}  // namespace

std::string render_profile(const ProfileResult& result, const Terminal& terminal) {
  Page page(terminal);
  page.add(result.file, Ink::bold);
  if (const std::optional<Profile>& profile = result.profile) {
    page.add(fmt::format(" · counted on the simulator · {}", result.test_case)).end_line();
    add_source(page, result.sources.at(""), *profile);
    for (const KernelProfile& kernel : profile->kernels) {
      add_kernel(page, kernel);
    }
    add_totals(page, *profile);
    add_worst_access(page, *profile);
    add_ring_pictures(page, profile->ring);
  } else {
    page.add(" · nothing counted").end_line();
  }
  if (!result.error.empty()) {
    page.gap().add("  ").paragraph(as_sentence(result.error));
  }
  add_findings(page, result.sources, result.findings);
  return page.text();
}

}  // namespace labrun
