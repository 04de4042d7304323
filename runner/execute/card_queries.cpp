#include "execute/card_queries.h"

#include "execute/compile_job.h"
#include "execute/gpu_process.h"
#include "execute/measurement.h"
#include "gpu/card.h"
#include "gpu/gpu_lock.h"
#include "gpu/roof_meter.h"
#include "model/cards.h"

namespace labrun {
namespace {

constexpr double backstop_seconds = 400;

void require_quiet(gpu::Harness& harness) {
  if (const std::string disturbance = others_at_work(harness); !disturbance.empty()) {
    throw Error("the GPU is too busy to measure its roofs: {}. Try again when it is free.",
                disturbance);
  }
}

}  // namespace

Tour tour_card(std::optional<Backend> backend) {
  if (backend == Backend::sim) {
    return {.device = course_card(), .no_gpu = "--backend sim was asked for"};
  }
  try {
    return {.device = GpuProcess().properties()};
  } catch (const Error& reason) {
    if (backend == Backend::gpu) {
      throw Error("there is no GPU to use: {}. Leave out --backend gpu to see an H100.",
                  reason.what());
    }
    return {.device = course_card(), .no_gpu = reason.what()};
  }
}

Roofs measure_roofs(const DeviceProperties& device) {
  const std::string harness_cubin = own_cubin("harness.cu", device.architecture());
  const std::string roofs_cubin = own_cubin("roofs.cu", device.architecture());
  Child meter("the process that measures the GPU", Limits(), [&](Channel& parent) {
    const gpu::Card card = gpu::find_card();
    const gpu::Context context(card);
    const gpu::GpuLock lock(gpu::lock_file_for(card.uuid), gpu::usual_wait_seconds);
    gpu::Harness harness(device, harness_cubin);
    gpu::Module kernels(roofs_cubin);
    require_quiet(harness);
    const Roofs roofs = gpu::measure_roofs(device, harness, kernels);
    require_quiet(harness);
    parent.send(roofs);
  });
  return meter.receive<Roofs>(backstop_seconds);
}

}  // namespace labrun
