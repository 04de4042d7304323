// Asks the GPU about itself, through child processes: what it is, and where its roofs lie.
#pragma once

#include <optional>

#include "model/observation.h"
#include "model/roofline.h"

namespace labrun {

// With no back end given, it takes the GPU if there is one. Throws Error if `gpu` finds none.
Tour tour_card(std::optional<Backend> backend);

// Takes a second or two. Throws Error if the GPU is too busy to measure.
Roofs measure_roofs(const DeviceProperties& device);

}  // namespace labrun
