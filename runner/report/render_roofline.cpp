#include "report/render_roofline.h"

#include <fmt/core.h>

#include <array>

#include "report/roofline_plot.h"
#include "report/text.h"
#include "support/wording.h"

namespace labrun {
namespace {

void add_heading(Page& page, const Roofline& roofline) {
  static constexpr std::array sources{"roofs measured on your card", "recorded roofs",
                                      "roofs from its data sheet"};
  const Roofs& roofs = roofline.roofs;
  page.add(roofs.device, Ink::bold)
      .add(" · ")
      .paragraph(sources.at(static_cast<std::size_t>(roofs.provenance)));
  if (!roofline.no_gpu.empty()) {
    page.paragraph("This is not your card. " + as_sentence("no GPU is in use: " + roofline.no_gpu),
                   Ink::yellow);
  }
}

void add_roofs(Page& page, const Roofs& roofs) {
  const auto add = [&page](const std::string& name, const std::string& value,
                           const std::string& remark) {
    page.add("  " + padded(name, 19)).add(padded(value, 15), Ink::bold);
    page.paragraph(remark, Ink::faint);
  };
  const auto add_compute = [&](const std::string& name, Arithmetic arithmetic) {
    if (roofs.peak(arithmetic) > 0) {
      add(name, with_prefix(roofs.peak(arithmetic), "FLOP/s"),
          fmt::format("the limit above {} FLOPs per byte (the ridge)",
                      figure(roofs.ridge(arithmetic))));
    } else {
      add(name, "unknown", "measuring it needs tensor cores, cuBLAS and 400 MB of free memory");
    }
  };
  page.gap();
  add("memory", with_prefix(roofs.bandwidth, "B/s"), "the dotted slope");
  add_compute("FP32", Arithmetic::fp32);
  add_compute(roofs.tensor_type + " tensor cores", Arithmetic::tensor);
  if (roofs.launch_ms > 0) {
    add("one launch", time_in_words(roofs.launch_ms),
        roofs.provenance == Provenance::measured ? "" : "recorded");
  }
}

std::string title_of(const TimedKernel& kernel) {
  static constexpr std::array authors{"yours", "given kernel", "solution"};
  return fmt::format("{} · {}{}{} · {}", kernel.exercise,
                     kernel.provenance == Provenance::recorded ? "recording of the " : "",
                     authors.at(static_cast<std::size_t>(kernel.author)),
                     kernel.rung.empty() ? "" : " for " + kernel.rung, kernel.test_case);
}

std::string standing_of(const TimedKernel& kernel, const Placement& placement) {
  const std::string percent = figure(placement.percent);
  if (placement.regime == Regime::overhead) {
    return fmt::format(
        "overhead-bound, at {}% of the roof for {}{}", percent,
        kernel.work.launches == 1 ? "1 launch" : fmt::format("{} launches", kernel.work.launches),
        placement.percent > 100 ? " (the cost of a launch varies a little)" : "");
  }
  if (placement.regime == Regime::memory) {
    return fmt::format("memory-bound, at {}% of the memory roof ({})", percent,
                       with_prefix(kernel.bytes_per_second(), "B/s"));
  }
  return fmt::format("compute-bound, at {}% of the {} roof ({})", percent,
                     kernel.work.arithmetic == Arithmetic::fp32 ? "FP32" : "tensor",
                     with_prefix(kernel.flops_per_second(), "FLOP/s"));
}

void add_kernel(Page& page, const TimedKernel& kernel, const Roofs& roofs, char marker) {
  const double intensity = kernel.work.intensity();
  page.add(fmt::format("  {} ", intensity > 0 ? marker : '-'),
           kernel.author == Authorship::student ? Ink::green : Ink::yellow)
      .paragraph(title_of(kernel), Ink::faint);
  const std::optional<Placement> placement = place(kernel, roofs);
  page.add("    ").paragraph(fmt::format(
      "{}, {}: {}", time_in_words(kernel.ms),
      intensity > 0 ? "intensity " + figure(intensity) : "not drawn, since it has no FLOPs",
      placement ? standing_of(kernel, *placement)
                : "the roof for its kind of arithmetic is not known"));
  if (placement && placement->regime == Regime::overhead && kernel.work.launches > 1) {
    page.add("    ").paragraph("To make it faster, use fewer launches.");
  }
  if (kernel.predicted && placement) {
    const bool agrees = *kernel.predicted == placement->regime;
    page.add("    ").paragraph(
        fmt::format("You predicted {}{}", name_of(*kernel.predicted),
                    agrees ? ", and that is right."
                           : ", but that is not right. Work out its time for compute, for memory "
                             "and for overhead again. The longest one decides."),
        agrees ? Ink::green : Ink::yellow);
  }
}

}  // namespace

std::string with_prefix(double amount, std::string_view unit) {
  static constexpr std::array prefixes{"", "k", "M", "G", "T", "P"};
  std::size_t step = 0;
  for (; amount >= 999.5 && step + 1 < prefixes.size(); ++step) {
    amount /= 1000;
  }
  return fmt::format("{} {}{}", figure(amount), prefixes.at(step), unit);
}

std::string time_in_words(double ms) {
  return ms < 0.1 ? figure(1000 * ms) + " µs" : figure(ms) + " ms";
}

std::string render_roofline(const Roofline& roofline, const Terminal& terminal) {
  Page page(terminal);
  add_heading(page, roofline);
  add_roofs(page, roofline.roofs);
  add_plot(page.gap(), roofline);
  page.gap();
  for (std::size_t index = 0; index < roofline.kernels.size(); ++index) {
    add_kernel(page, roofline.kernels[index], roofline.roofs, marker_of(index));
  }
  for (const std::string& note : roofline.notes) {
    page.gap().add("  ").paragraph(note);
  }
  return page.text();
}

}  // namespace labrun
