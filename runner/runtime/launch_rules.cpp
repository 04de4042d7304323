#include "runtime/launch_rules.h"

#include <algorithm>

#include "runtime/fault.h"
#include "support/error.h"

namespace labrun::runtime {
namespace {

constexpr int warp_size = 32;
constexpr std::uint32_t portable_cluster_blocks = 8;
constexpr std::uint32_t max_cluster_blocks = 16;
constexpr int first_with_clusters = 90;

// A negative number shows as the student computed it.
std::string text_of(Dim3 shape) {
  const auto x = static_cast<std::int32_t>(shape.x);
  const auto y = static_cast<std::int32_t>(shape.y);
  const auto z = static_cast<std::int32_t>(shape.z);
  if (z != 1) {
    return fmt::format("{} × {} × {}", x, y, z);
  }
  return y != 1 ? fmt::format("{} × {}", x, y) : std::to_string(x);
}

bool fits(Dim3 shape, Dim3 limit) {
  return shape.x <= limit.x && shape.y <= limit.y && shape.z <= limit.z;
}

bool is_empty(Dim3 shape) {
  return std::min({static_cast<std::int32_t>(shape.x), static_cast<std::int32_t>(shape.y),
                   static_cast<std::int32_t>(shape.z)}) <= 0;
}

void check_shape(const DeviceProperties& device, const std::string& name, Dim3 grid, Dim3 block) {
  if (is_empty(grid) || is_empty(block)) {
    throw Fault{FindingKind::bad_launch, explain_empty_launch(name, grid, block),
                cudaErrorInvalidConfiguration};
  }
  if (!fits(block, max_block) ||
      block.count() > static_cast<std::uint64_t>(device.max_threads_per_block)) {
    fail<cudaErrorInvalidConfiguration>(
        FindingKind::bad_launch,
        "`{}` is launched with blocks of {} threads, but a block holds at most {} in all{}. Use "
        "smaller blocks and more of them; the order is <<<blocks, threads>>>.",
        name, text_of(block), device.max_threads_per_block,
        block.z > max_block.z ? ", and 64 along z" : "");
  }
  if (!fits(grid, max_grid)) {
    fail<cudaErrorInvalidConfiguration>(
        FindingKind::bad_launch,
        "`{}` is launched with a grid of {} blocks, but a grid holds at most {} along y and z. Put "
        "the long side along x, or let each block do more.",
        name, text_of(grid), max_grid.y);
  }
}

void check_shared_memory(const DeviceProperties& device, const std::string& name,
                         const Kernel& kernel, std::uint64_t bytes) {
  if (bytes <= static_cast<std::uint64_t>(kernel.max_dynamic_shared_bytes)) {
    return;
  }
  const int most = device.shared_bytes_per_block_opt_in - kernel.resources.static_shared_bytes;
  fail(FindingKind::bad_launch,
       "`{}` is launched with {} bytes of dynamic shared memory, but its limit is {}. Ask for "
       "less: the amount is for one block. Or raise the limit first, to at most {}, with "
       "cudaFuncSetAttribute and cudaFuncAttributeMaxDynamicSharedMemorySize.",
       name, bytes, kernel.max_dynamic_shared_bytes, most);
}

}  // namespace

std::string explain_empty_launch(const std::string& name, Dim3 grid, Dim3 block) {
  if (is_empty(grid)) {
    return fmt::format(
        "`{}` is launched with a grid of {} blocks, and a launch needs at least one. Integer "
        "division rounds down: round up with (n + threads - 1) / threads, or skip the launch "
        "when it has nothing to do.",
        name, text_of(grid));
  }
  return fmt::format(
      "`{}` is launched with blocks of {} threads, and a block needs at least one. The order is "
      "<<<blocks, threads>>>.",
      name, text_of(block));
}

int resident_blocks(const DeviceProperties& device, const Kernel& kernel, int threads,
                    std::uint64_t dynamic_shared_bytes) {
  const std::uint64_t bound = kernel.signature.max_threads;
  if ((bound != 0 && static_cast<std::uint64_t>(threads) > bound) ||
      dynamic_shared_bytes > static_cast<std::uint64_t>(kernel.max_dynamic_shared_bytes)) {
    return 0;
  }
  return occupancy_of(device, kernel.resources, threads, dynamic_shared_bytes)
      .blocks_per_multiprocessor;
}

Dim3 cluster_of(const DeviceProperties& device, const Kernel& kernel, Dim3 grid,
                std::optional<Dim3> asked) {
  const auto [x, y, z] = kernel.signature.cluster;
  const Dim3 cluster = x != 0 ? Dim3{x, y, z} : asked.value_or(Dim3());
  if (cluster == Dim3() && asked.value_or(cluster) == cluster) {
    return cluster;
  }
  const std::string name = sim::source_name(kernel.signature.name);
  if (asked && *asked != cluster) {
    fail(FindingKind::bad_launch,
         "`{}` is launched in clusters of {} blocks, but its __cluster_dims__ says {}. Give the "
         "size in one place only.",
         name, text_of(*asked), text_of(cluster));
  }
  const std::uint32_t most =
      kernel.allows_large_clusters ? max_cluster_blocks : portable_cluster_blocks;
  if (is_empty(cluster) || !fits(cluster, {most, most, most}) || cluster.count() > most) {
    fail<cudaErrorInvalidClusterSize>(
        FindingKind::bad_launch,
        "`{}` is launched in clusters of {} blocks, but a cluster holds 1 to {} in all.{}", name,
        text_of(cluster), most,
        kernel.allows_large_clusters
            ? ""
            : " For up to 16, first set cudaFuncAttributeNonPortableClusterSizeAllowed with "
              "cudaFuncSetAttribute.");
  }
  if (grid.x % cluster.x != 0 || grid.y % cluster.y != 0 || grid.z % cluster.z != 0) {
    fail<cudaErrorInvalidClusterSize>(
        FindingKind::bad_launch,
        "`{}` is launched with a grid of {} blocks, which does not divide into clusters of {}. "
        "The grid counts blocks: make each side a multiple of the cluster's.",
        name, text_of(grid), text_of(cluster));
  }
  if (device.architecture() < first_with_clusters) {
    throw Unsupported("Clusters need a GPU of compute capability 9.0 or later.");
  }
  return cluster;
}

int largest_block(const DeviceProperties& device, const Kernel& kernel) {
  int threads = device.max_threads_per_block;
  if (kernel.signature.max_threads != 0) {
    threads = std::min(threads, static_cast<int>(kernel.signature.max_threads));
  }
  while (threads > 0 && resident_blocks(device, kernel, threads, 0) == 0) {
    threads = (threads - 1) / warp_size * warp_size;
  }
  return threads;
}

void check_launch(const DeviceProperties& device, const Kernel& kernel, Dim3 grid, Dim3 block,
                  std::uint64_t dynamic_shared_bytes, bool cooperative) {
  const std::string name = sim::source_name(kernel.signature.name);
  check_shape(device, name, grid, block);
  check_shared_memory(device, name, kernel, dynamic_shared_bytes);
  if (kernel.signature.max_threads != 0 && block.count() > kernel.signature.max_threads) {
    fail(FindingKind::bad_launch,
         "`{}` is launched with {} threads in a block, but its __launch_bounds__ promises at most "
         "{}. Make the two agree.",
         name, block.count(), kernel.signature.max_threads);
  }
  const int resident =
      resident_blocks(device, kernel, static_cast<int>(block.count()), dynamic_shared_bytes);
  if (resident == 0) {
    fail<cudaErrorLaunchOutOfResources>(
        FindingKind::bad_launch,
        "`{}` uses {} registers a thread, so a block of {} threads needs more than the {} that an "
        "SM has. Use at most {} threads a block, or mark the kernel __launch_bounds__({}) so that "
        "the compiler uses fewer registers.",
        name, kernel.resources.registers, block.count(), device.registers_per_block,
        largest_block(device, kernel), block.count());
  }
  const std::uint64_t at_once =
      static_cast<std::uint64_t>(resident) * static_cast<std::uint64_t>(device.multiprocessors);
  if (cooperative && grid.count() > at_once) {
    fail<cudaErrorCooperativeLaunchTooLarge>(
        FindingKind::bad_launch,
        "A cooperative launch needs all its blocks on the GPU at once, but `{}` has {} and only {} "
        "fit. Size the grid with cudaOccupancyMaxActiveBlocksPerMultiprocessor.",
        name, grid.count(), at_once);
  }
}

}  // namespace labrun::runtime
