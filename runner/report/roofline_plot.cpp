#include "report/roofline_plot.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "report/render_roofline.h"
#include "report/text.h"

namespace labrun {
namespace {

constexpr int axis_label_width = 8;
constexpr int most_columns = 72;

struct Cell {
  std::string glyph = " ";
  Ink ink = Ink::plain;
  bool taken = false;  // By a kernel.
};

// Whole decades, each of the same number of cells.
struct Axis {
  int low = 0;
  int high = 0;
  int cells_per_decade = 1;

  void cover(double value) {
    // A course's own figures can be anything, and the picture must stay a picture.
    const double exponent = std::clamp(std::log10(value), high - 10.0, low + 10.0);
    low = std::min(low, static_cast<int>(std::floor(exponent)));
    high = std::max(high, static_cast<int>(std::ceil(exponent)));
  }
  int cells() const { return (high - low) * cells_per_decade + 1; }
  int cell_of(double value) const {
    return static_cast<int>(std::lround((std::log10(value) - low) * cells_per_decade));
  }
  double value_at(int cell) const { return std::pow(10.0, low + 1.0 * cell / cells_per_decade); }
};

bool can_plot(const TimedKernel& kernel) {
  return kernel.work.intensity() > 0;
}

class Plot {
 public:
  Plot(const Roofline& roofline, std::size_t room) : roofs_(roofline.roofs) {
    const double top = std::max(roofs_.fp32, roofs_.tensor);
    across_.cover(0.1);
    across_.cover(10 * top / roofs_.bandwidth);
    up_.low = up_.high = static_cast<int>(std::floor(std::log10(0.1 * roofs_.bandwidth)));
    up_.cover(top);
    for (const TimedKernel& kernel : roofline.kernels) {
      if (can_plot(kernel)) {
        across_.cover(kernel.work.intensity());
        up_.cover(kernel.flops_per_second());
      }
    }
    const int columns = std::min(static_cast<int>(room) - axis_label_width - 6, most_columns);
    across_.cells_per_decade = std::max(1, columns / (across_.high - across_.low));
    up_.cells_per_decade = std::clamp(24 / (up_.high - up_.low), 2, 4);
  }

  void draw_roofs() {
    const double top = std::max(roofs_.fp32, roofs_.tensor);
    for (int column = 0; column < across_.cells(); ++column) {
      const double fed = across_.value_at(column) * roofs_.bandwidth;
      if (fed < top) {
        cells_[{up_.cell_of(fed), column}] = {"·"};
      }
    }
    draw_flat(roofs_.fp32, " FP32 ");
    if (roofs_.tensor > 0) {
      draw_flat(roofs_.tensor, " tensor ");
    }
  }

  // A kernel that lands on another stands next to it, so that no letter is hidden.
  void mark(const TimedKernel& kernel, char marker) {
    std::pair at{std::clamp(up_.cell_of(kernel.flops_per_second()), 0, up_.cells() - 1),
                 std::clamp(across_.cell_of(kernel.work.intensity()), 0, across_.cells() - 1)};
    while (cells_[at].taken && at.second + 1 < across_.cells()) {
      ++at.second;
    }
    cells_[at] = {{marker}, kernel.author == Authorship::student ? Ink::green : Ink::yellow, true};
  }

  void print(Page& page) {
    page.add(fmt::format("{:>{}}", "FLOP/s", axis_label_width), Ink::faint).end_line();
    for (int row = up_.cells() - 1; row >= 0; --row) {
      const bool has_tick = row % up_.cells_per_decade == 0;
      page.add(fmt::format("{:>{}} {}", has_tick ? with_prefix(up_.value_at(row), "") : "",
                           axis_label_width, has_tick ? "┤" : "│"),
               Ink::faint);
      for (int column = 0; column < across_.cells(); ++column) {
        const Cell& cell = cells_[{row, column}];
        page.add(cell.glyph, cell.ink);
      }
      page.end_line();
    }
    std::string rule;
    std::string labels;
    for (int column = 0; column < across_.cells(); ++column) {
      const bool has_tick = column % across_.cells_per_decade == 0;
      rule += has_tick ? "┬" : "─";
      if (const auto at = static_cast<std::size_t>(column);
          has_tick && (column == 0 || labels.size() < at)) {
        labels = padded(labels, at) + fmt::format("{:g}", across_.value_at(column));
      }
    }
    const std::string margin = padded("", axis_label_width + 1);
    page.add(margin + "└" + rule, Ink::faint).end_line();
    page.add(margin + " " + labels, Ink::faint).end_line();
    page.add(margin + " ").paragraph("intensity, in FLOPs per byte", Ink::faint);
  }

 private:
  void draw_flat(double peak, std::string_view name) {
    const int row = up_.cell_of(peak);
    const int name_starts = across_.cells() - static_cast<int>(name.size());
    for (int column = across_.cell_of(peak / roofs_.bandwidth); column < across_.cells();
         ++column) {
      const auto letter = static_cast<std::size_t>(column - name_starts);
      cells_[{row, column}] = {column < name_starts ? "─" : std::string(1, name[letter])};
    }
  }

  const Roofs& roofs_;
  Axis across_;
  Axis up_;
  std::map<std::pair<int, int>, Cell> cells_;  // By row from the bottom, and column.
};

}  // namespace

char marker_of(std::size_t index) {
  constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
  return index < letters.size() ? letters[index] : '+';
}

void add_plot(Page& page, const Roofline& roofline) {
  Plot plot(roofline, page.room());
  plot.draw_roofs();
  for (std::size_t index = 0; index < roofline.kernels.size(); ++index) {
    if (can_plot(roofline.kernels[index])) {
      plot.mark(roofline.kernels[index], marker_of(index));
    }
  }
  plot.print(page);
}

}  // namespace labrun
