// Answers cudaDeviceGetAttribute from a back end's DeviceProperties.
#pragma once

#include <optional>

#include "model/hardware.h"

namespace labrun::runtime {

// `attribute` is a cudaDeviceAttr. Gives nothing for one that labrun does not offer.
std::optional<int> device_attribute(const DeviceProperties& device, int attribute);

}  // namespace labrun::runtime
