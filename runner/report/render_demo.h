// The screens of a demonstration, for a projector.
#pragma once

#include <string>
#include <vector>

#include "course/demonstrations.h"
#include "model/roofline.h"
#include "report/terminal.h"

namespace labrun {

// One time in a demonstration's chart.
struct DemoBar {
  TimedKernel kernel;
  std::string baseline;
  Roofs roofs;  // Of the GPU that gave the time. A solution's bar needs only that GPU's name.
};

// The changes between the texts of the step's two files, or else all of the second.
std::string render_demo_code(const DemoStep& step, const std::string& before,
                             const std::string& after, const Terminal& terminal);

// The last `fresh` bars stand out.
std::string render_demo_bars(const std::vector<DemoBar>& bars, std::size_t fresh,
                             const Terminal& terminal);

// "measured on the ...", or "a recording from the ...".
std::string origin_of(const DemoBar& bar);

}  // namespace labrun
