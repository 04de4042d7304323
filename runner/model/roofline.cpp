#include "model/roofline.h"

#include <algorithm>
#include <array>

#include "model/cards.h"

namespace labrun {

std::string_view name_of(Arithmetic arithmetic) {
  return arithmetic == Arithmetic::fp32 ? "fp32" : "tensor";
}

std::string_view name_of(Regime regime) {
  return std::array{"compute", "memory", "overhead"}.at(static_cast<std::size_t>(regime));
}

std::string_view name_of(Provenance provenance) {
  return std::array{"measured", "recorded", "data_sheet"}.at(static_cast<std::size_t>(provenance));
}

std::string_view name_of(Authorship authorship) {
  return std::array{"student", "given", "solution"}.at(static_cast<std::size_t>(authorship));
}

// NVIDIA's figures for the SXM model. Its sheet quotes twice this for BF16, with sparse matrices.
Roofs h100_data_sheet() {
  return {.device = course_card().name,
          .provenance = Provenance::data_sheet,
          .bandwidth = 3.35e12,
          .fp32 = 67e12,
          .tensor = 989e12};
}

std::optional<Placement> place(const TimedKernel& kernel, const Roofs& roofs) {
  const Workload& work = kernel.work;
  const double peak = roofs.peak(work.arithmetic);
  if (peak <= 0) {
    return std::nullopt;
  }
  const std::array<Placement, 3> limits{{{Regime::memory, 1e3 * work.bytes / roofs.bandwidth},
                                         {Regime::compute, 1e3 * work.flops / peak},
                                         {Regime::overhead, work.launches * roofs.launch_ms}}};
  Placement placement = std::ranges::max(limits, {}, &Placement::roof_ms);
  placement.percent = 100 * placement.roof_ms / kernel.ms;
  return placement;
}

}  // namespace labrun
