#include "execute/baseline.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <memory>
#include <random>
#include <thread>

#include "gpu/cublas.h"
#include "gpu/replay.h"
#include "gpu/samples.h"

namespace labrun {
namespace {

// Far past any L2, so that a longer copy would run at the same rate.
constexpr double longest_copy_bytes = 256 << 20;
constexpr std::size_t place_bytes = std::size_t{2} << 20;  // A page of the GPU's.

// A copy of `length` bytes into the GPU's memory. Where its two ends lie can change its time by 1%,
// so each run has them elsewhere.
BaselineRun copy_baseline(GpuBench& bench, const Trial& trial, double length, MemoryKind source) {
  const auto bytes = static_cast<std::size_t>(std::clamp(length, 1.0, longest_copy_bytes));
  const std::size_t places = source == MemoryKind::device
                                 ? std::min(2 * bytes, gpu::free_bytes_on_gpu() / 32) / place_bytes
                                 : 0;
  const std::size_t room = bytes + places * place_bytes;
  const auto from = std::make_shared<gpu::Memory>(room, source);
  const auto to = std::make_shared<gpu::Memory>(room);
  bench.harness.fill(from->address(), room / sizeof(float),
                     {trial.seed, {gpu::Encoding::ieee, sizeof(float)}, -1, 1, false});
  return {[=, chance = std::mt19937_64(trial.seed)]() mutable {
            const auto somewhere_in = [&](const gpu::Memory& memory) {
              return memory.address() + chance() % (places + 1) * place_bytes;
            };
            gpu::enqueue_copy(somewhere_in(*to), somewhere_in(*from), bytes);
          },
          length / static_cast<double>(bytes)};
}

// For 16-bit matrices, cuBLAS's own choice of kernel can be a few percent off its best, so its
// alternatives race. In FP32 it chooses well, and a check is not kept waiting.
std::function<void()> fastest_way(GpuBench& bench, const std::shared_ptr<gpu::Cublas>& cublas,
                                  const gpu::MatrixProduct& product, double seconds) {
  constexpr int laps = 7;
  std::function<void()> usual = [=] { cublas->enqueue(product); };
  if (product.a.buffer.type == ElementType::float32) {
    return usual;
  }
  std::vector<std::function<void()>> ways = gpu::Cublas::alternatives(product);
  ways.push_back(usual);
  // A kernel is loaded by its first launch, which a held queue would block.
  for (const auto& way : ways) {
    bench.harness.time(way, gpu::LaunchGaps::counted, seconds);
  }
  std::vector<gpu::Samples> times(ways.size());
  for (int lap = 0; lap < laps; ++lap) {
    for (std::size_t index = 0; index < ways.size(); ++index) {
      times[index].add(bench.harness.time(ways[index], gpu::LaunchGaps::kept_out, seconds));
      // Without a rest the GPU reaches its power limit, and the falling clock decides the race.
      std::this_thread::sleep_for(std::chrono::duration<double, std::milli>(times[index].median()));
    }
  }
  const auto best = std::ranges::min_element(times, {}, &gpu::Samples::median) - times.begin();
  return ways[static_cast<std::size_t>(best)];
}

BaselineRun cublas_baseline(GpuBench& bench, GpuTrial& trial) {
  const std::vector<Allocation>& matrices = trial.allocations();
  const std::vector<Argument> arguments = buffers_of(bench.problem);
  const auto extent = [&](std::size_t matrix, std::size_t axis) {
    return static_cast<int>(arguments[matrix].shape[axis](trial.trial().sizes));
  };
  const auto cublas = std::make_shared<gpu::Cublas>();
  std::vector<std::function<void()>> steps;
  for (const auto& [a, b, c, b_transposed] : bench.problem.products) {
    const gpu::MatrixProduct product{matrices[a],  matrices[b],  matrices[c], extent(c, 0),
                                     extent(c, 1), extent(a, 1), b_transposed};
    steps.push_back(fastest_way(bench, cublas, product, trial.reference_run().device->seconds()));
  }
  return {[=] {
    for (const std::function<void()>& step : steps) {
      step();
    }
  }};
}

// For work that is no plain product, such as attention: a square BF16 product of as many FLOPs.
BaselineRun same_flops_baseline(GpuBench& bench, GpuTrial& trial) {
  const double flops = bench.problem.flops(trial.trial().sizes);
  // A side of whole tiles, so that cuBLAS is at its best. The time is scaled by what that changes.
  const double side = std::clamp(std::round(std::cbrt(flops / 2) / 2048) * 2048, 256.0, 8192.0);
  const auto elements = static_cast<std::size_t>(side * side);
  const Buffer buffer{.type = ElementType::bfloat16, .bytes = 2 * elements};
  std::vector<std::shared_ptr<gpu::Memory>> memories;
  const auto matrix = [&] {
    const Address address =
        memories.emplace_back(std::make_shared<gpu::Memory>(buffer.bytes))->address();
    bench.harness.fill(
        address, elements,
        {trial.trial().seed + memories.size(), {gpu::Encoding::bfloat, 2}, -1, 1, false});
    return Allocation{buffer, address};
  };
  const int n = static_cast<int>(side);
  const std::function<void()> multiply = fastest_way(bench, std::make_shared<gpu::Cublas>(),
                                                     {matrix(), matrix(), matrix(), n, n, n, true},
                                                     trial.reference_run().device->seconds());
  return {[multiply, memories] { multiply(); }, flops / (2 * side * side * side)};
}

BaselineRun reference_baseline(const GpuRun& run) {
  if (!run.plan.untimeable.empty()) {
    throw Error("the course's reference cannot be timed: " + run.plan.untimeable);
  }
  const auto replay = std::make_shared<gpu::Replay>(run.device->module(), run.plan);
  return {[=] { replay->enqueue(); }};
}

}  // namespace

BaselineRun make_baseline(GpuBench& bench, GpuTrial& trial) {
  BaselineRun baseline;
  const double bytes = bench.problem.bytes(trial.trial().sizes);
  if (bench.problem.baseline == Baseline::memcpy) {
    // A copy reads each byte and writes it, so it moves twice its length.
    baseline = copy_baseline(bench, trial.trial(), bytes / 2, MemoryKind::device);
  } else if (bench.problem.baseline == Baseline::upload) {
    baseline = copy_baseline(bench, trial.trial(), bytes, MemoryKind::pinned);
  } else if (bench.problem.baseline == Baseline::cublas) {
    baseline = bench.problem.products.empty() ? same_flops_baseline(bench, trial)
                                              : cublas_baseline(bench, trial);
  } else {
    baseline = reference_baseline(trial.reference_run());
  }
  bench.harness.time(baseline.enqueue, gpu::LaunchGaps::counted,
                     trial.reference_run().device->seconds());
  return baseline;
}

}  // namespace labrun
