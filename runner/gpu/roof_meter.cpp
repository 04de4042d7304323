#include "gpu/roof_meter.h"

#include <algorithm>

#include "gpu/cublas.h"
#include "gpu/samples.h"
#include "support/phase_log.h"

namespace labrun::gpu {
namespace {

constexpr unsigned meter_block_threads = 256;
constexpr double most_seconds = 60;

double median_ms(Harness& harness, const std::function<void()>& enqueue,
                 LaunchGaps gaps = LaunchGaps::kept_out) {
  constexpr std::size_t samples = 9;
  harness.time(enqueue, LaunchGaps::counted, most_seconds);  // A first run loads the code.
  Samples times;
  while (times.count() < samples) {
    times.add(harness.time(enqueue, gaps, most_seconds));
  }
  return times.median();
}

double per_second(double amount, double ms) {
  return amount / ms * 1e3;
}

// The better of reading alone and of a copy, which differs from card to card.
double bandwidth(const DeviceProperties& device, Harness& harness, Module& kernels) {
  constexpr std::size_t block_bytes =
      std::size_t{meter_block_threads} * 4 * 16;  // Four uint4 for each thread.
  const std::size_t blocks =
      std::min<std::size_t>(device.memory_bytes / 8, std::size_t{2} << 30) / block_bytes;
  const std::size_t bytes = blocks * block_bytes;
  const Memory memory(bytes);
  const Address start = memory.address();
  harness.fill(start, bytes / sizeof(float), {1, {Encoding::ieee, sizeof(float)}, -1, 1, false});
  const double reading = median_ms(harness, [&] {
    kernels.launch("read_memory", static_cast<unsigned>(blocks), meter_block_threads, start, start);
  });
  const double copying =
      median_ms(harness, [&] { enqueue_copy(start + bytes / 2, start, bytes / 2); });
  return per_second(static_cast<double>(bytes), std::min(reading, copying));
}

double fp32_rate(const DeviceProperties& device, Harness& harness, Module& kernels) {
  constexpr unsigned count = 1U << 15U;
  const unsigned blocks = static_cast<unsigned>(device.multiprocessors) * 48;
  const Memory sink(sizeof(float));
  const double ms = median_ms(harness, [&] {
    kernels.launch("multiply_add", blocks, meter_block_threads, count, 0.5F, sink.address());
  });
  return per_second(2.0 * count * blocks * meter_block_threads, ms);
}

// Each generation reaches its tensor cores by other instructions, and cuBLAS knows them all.
// Random matrices draw more power than zeros, and so give the rate that real work gets.
double tensor_rate(Harness& harness, ElementType type) {
  constexpr int side = 8192;
  constexpr std::size_t elements = std::size_t{side} * side;
  const ElementFormat format{type == ElementType::bfloat16 ? Encoding::bfloat : Encoding::ieee, 2};
  const std::size_t bytes = elements * format.bytes;
  try {
    const Cublas cublas;
    const Memory memory(3 * bytes);
    harness.fill(memory.address(), 2 * elements, {1, format, -1, 1, false});
    const auto matrix = [&](std::size_t index) {
      return Allocation{{.type = type}, memory.address() + index * bytes};
    };
    const MatrixProduct product{matrix(0), matrix(1), matrix(2), side, side, side};
    return per_second(2.0 * side * elements, median_ms(harness, [&] { cublas.enqueue(product); }));
  } catch (const Error& reason) {
    log_phase(reason.what());
    return 0;
  }
}

double launch_ms(Harness& harness, Module& kernels) {
  constexpr int launches = 1000;
  const auto train = [&] {
    for (int launch = 0; launch < launches; ++launch) {
      kernels.launch("do_nothing", 1, 32);
    }
  };
  return median_ms(harness, train, LaunchGaps::counted) / launches;
}

}  // namespace

Roofs measure_roofs(const DeviceProperties& device, Harness& harness, Module& kernels) {
  Roofs roofs{.device = device.name,
              .bandwidth = bandwidth(device, harness, kernels),
              .fp32 = fp32_rate(device, harness, kernels),
              .launch_ms = launch_ms(harness, kernels)};
  // Tensor cores came with compute capability 7, and BF16 with 8.
  if (device.major >= 8) {
    roofs.tensor = tensor_rate(harness, ElementType::bfloat16);
  } else if (device.major == 7) {
    roofs.tensor = tensor_rate(harness, ElementType::float16);
    roofs.tensor_type = "FP16";
  }
  return roofs;
}

}  // namespace labrun::gpu
