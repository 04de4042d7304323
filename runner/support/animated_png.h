// Joins PNG files into one animated PNG (APNG), which libpng cannot write by itself.
#pragma once

#include <span>
#include <string>

namespace labrun {

// The frames are whole PNG files of one size and format. It loops, with a pause on the last frame,
// and a viewer that cannot play it shows that frame.
std::string animated_png(std::span<const std::string> frames);

}  // namespace labrun
