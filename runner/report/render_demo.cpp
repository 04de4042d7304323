#include "report/render_demo.h"

#include <fmt/core.h>

#include <algorithm>

#include "report/render_roofline.h"
#include "report/text.h"
#include "support/lines.h"
#include "support/wording.h"
#include "workspace/text_diff.h"

namespace labrun {
namespace {

constexpr std::size_t longest_demo_bar = 60;

struct DemoRow {
  std::string label;
  double percent = 0;
  std::string meaning;
};

// A given kernel is held against its roof, as in its worksheet, and a solution against its
// baseline.
DemoRow demo_row(const DemoBar& each) {
  const TimedKernel& kernel = each.kernel;
  const std::string name = kernel.exercise.substr(kernel.exercise.find('/') + 1);
  const std::string label = fmt::format("{}{}{}, {}", name, kernel.rung.empty() ? "" : ".",
                                        kernel.rung, kernel.test_case);
  const bool is_given = kernel.author == Authorship::given;
  if (const std::optional<Placement> placed = place(kernel, each.roofs); placed && is_given) {
    return {label, placed->percent, fmt::format("the {} roof", name_of(placed->regime))};
  }
  return {label, kernel.percent_of_baseline.value_or(0),
          std::string(baseline_in_words(each.baseline))};
}

// With the folder that tells a starter from its solution: "labs/lab3/transpose.cu".
std::string course_path_of(const std::filesystem::path& file) {
  return file.lexically_relative(file.parent_path().parent_path().parent_path());
}

}  // namespace

std::string render_demo_code(const DemoStep& step, const std::string& before,
                             const std::string& after, const Terminal& terminal) {
  const std::string diff = step.before.empty() ? "" : unified_diff(before, after);
  Page page(terminal);
  page.paragraph(
      (diff.empty() ? "" : course_path_of(step.before) + " → ") + course_path_of(step.file),
      Ink::bold);
  for (const std::string_view line : lines_of(diff.empty() ? after : diff)) {
    const char mark = diff.empty() || line.empty() ? ' ' : line.front();
    // Faint ink is lost on a projector.
    page.add(mark == '@' ? "   ..." : line, mark == '+'   ? Ink::green
                                            : mark == '-' ? Ink::red
                                                          : Ink::plain)
        .end_line();
  }
  return page.text();
}

std::string render_demo_bars(const std::vector<DemoBar>& bars, std::size_t fresh,
                             const Terminal& terminal) {
  double full = 100;
  for (const DemoBar& each : bars) {
    full = std::max(full, demo_row(each).percent);
  }
  Page page(terminal);
  for (std::size_t index = 0; index < bars.size(); ++index) {
    const DemoRow row = demo_row(bars[index]);
    const bool is_fresh = index + fresh >= bars.size();
    page.paragraph(row.label, is_fresh ? Ink::bold : Ink::plain).add("  ");
    page.add(bar(row.percent / full, std::min(page.room(), longest_demo_bar)),
             is_fresh ? Ink::green : Ink::plain)
        .end_line();
    page.add("  ").paragraph(fmt::format("{}% of {}, {}; {}", figure(row.percent), row.meaning,
                                         time_in_words(bars[index].kernel.ms),
                                         origin_of(bars[index])));
  }
  return page.text();
}

std::string origin_of(const DemoBar& bar) {
  return (bar.kernel.provenance == Provenance::measured ? "measured on the "
                                                        : "a recording from the ") +
         bar.roofs.device;
}

}  // namespace labrun
