#include "grading/judging/machine.h"

#include <algorithm>
#include <cstdlib>

#include "execute/messages.h"
#include "gpu/card.h"
#include "support/child.h"
#include "support/lines.h"

namespace labrun::grading {
namespace {

constexpr const char* visible_devices = "CUDA_VISIBLE_DEVICES";
constexpr double driver_seconds = 120;
constexpr std::size_t most_gpus = 64;
// A context, the timed case's buffers and their expected values, with room for scratch memory.
constexpr std::uint64_t gpu_bytes_per_seat = std::uint64_t{4} << 30;

DeviceProperties properties_of(const std::string& visible) {
  return Child("the process that looks for GPUs", Limits(),
               [&](Channel& parent) {
                 setenv(visible_devices, visible.c_str(), 1);
                 parent.send(gpu::find_card().properties);
               })
      .receive<DeviceProperties>(driver_seconds);
}

}  // namespace

Gpus find_gpus(const std::string& model) {
  std::vector<std::string> candidates;
  if (const char* const allowed = std::getenv(visible_devices)) {
    candidates = split(allowed, ',');
  } else {
    for (std::size_t index = 0; index < most_gpus; ++index) {
      candidates.push_back(std::to_string(index));
    }
  }
  Gpus gpus{.absence = "CUDA_VISIBLE_DEVICES hides every GPU"};
  try {
    for (const std::string& candidate : candidates) {
      const DeviceProperties card = properties_of(candidate);
      if (gpus.visible.empty() ? model.empty() || card.name == model
                               : card.name == gpus.properties.name) {
        gpus.properties = card;
        gpus.visible.push_back(candidate);
      } else {
        gpus.others.push_back(card.name);
      }
    }
  } catch (const Error& reason) {
    gpus.absence = reason.what();  // Or else the last GPU has been passed.
  }
  return gpus;
}

unsigned seats_on_each(const Gpus& gpus, unsigned wanted) {
  return static_cast<unsigned>(
      std::clamp<std::uint64_t>(gpus.properties.memory_bytes / gpu_bytes_per_seat, 1, wanted));
}

}  // namespace labrun::grading
