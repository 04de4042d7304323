#include "runtime/device_attributes.h"

#include <driver_types.h>

#include <map>

#include "runtime/launch_rules.h"

namespace labrun::runtime {
namespace {

using Values = std::map<int, std::int64_t>;

Values of_this_card(const DeviceProperties& device) {
  const int architecture = device.architecture();
  const bool has_stacked_memory = device.memory_bus_bits >= 1024;
  const bool has_fast_doubles = architecture == 80 || architecture == 90 || architecture == 100;
  const bool can_keep_in_l2 = architecture >= 80;
  return {
      {cudaDevAttrComputeCapabilityMajor, device.major},
      {cudaDevAttrComputeCapabilityMinor, device.minor},
      {cudaDevAttrMultiProcessorCount, device.multiprocessors},
      {cudaDevAttrMaxThreadsPerBlock, device.max_threads_per_block},
      {cudaDevAttrMaxThreadsPerMultiProcessor, device.max_threads_per_multiprocessor},
      {cudaDevAttrMaxBlocksPerMultiprocessor, device.max_blocks_per_multiprocessor},
      {cudaDevAttrMaxRegistersPerBlock, device.registers_per_block},
      {cudaDevAttrMaxRegistersPerMultiprocessor, device.registers_per_multiprocessor},
      {cudaDevAttrMaxSharedMemoryPerBlock, device.shared_bytes_per_block},
      {cudaDevAttrMaxSharedMemoryPerBlockOptin, device.shared_bytes_per_block_opt_in},
      {cudaDevAttrMaxSharedMemoryPerMultiprocessor, device.shared_bytes_per_multiprocessor},
      {cudaDevAttrReservedSharedMemoryPerBlock, device.reserved_shared_bytes_per_block},
      {cudaDevAttrL2CacheSize, device.l2_bytes},
      {cudaDevAttrClockRate, device.clock_khz},
      {cudaDevAttrMemoryClockRate, device.memory_clock_khz},
      {cudaDevAttrGlobalMemoryBusWidth, device.memory_bus_bits},
      {cudaDevAttrClusterLaunch, architecture >= 90 ? 1 : 0},
      // These are typical of its class of card.
      {cudaDevAttrEccEnabled, has_stacked_memory ? 1 : 0},
      {cudaDevAttrAsyncEngineCount, has_stacked_memory ? 3 : 2},
      {cudaDevAttrSingleToDoublePrecisionPerfRatio, has_fast_doubles ? 2
                                                    : can_keep_in_l2 ? 64
                                                                     : 32},
      {cudaDevAttrMaxPersistingL2CacheSize, can_keep_in_l2 ? device.l2_bytes / 8 * 5 : 0},
      {cudaDevAttrMaxAccessPolicyWindowSize, can_keep_in_l2 ? 128 << 20 : 0},
  };
}

const Values of_every_card{
    {cudaDevAttrMaxBlockDimX, max_block.x},
    {cudaDevAttrMaxBlockDimY, max_block.y},
    {cudaDevAttrMaxBlockDimZ, max_block.z},
    {cudaDevAttrMaxGridDimX, max_grid.x},
    {cudaDevAttrMaxGridDimY, max_grid.y},
    {cudaDevAttrMaxGridDimZ, max_grid.z},
    {cudaDevAttrWarpSize, 32},
    {cudaDevAttrTotalConstantMemory, 65536},
    {cudaDevAttrMaxPitch, 2147483647},
    {cudaDevAttrTextureAlignment, 512},
    {cudaDevAttrTexturePitchAlignment, 32},
    {cudaDevAttrSurfaceAlignment, 512},
    {cudaDevAttrMaxTexture1DWidth, 131072},
    {cudaDevAttrMaxTexture2DWidth, 131072},
    {cudaDevAttrMaxTexture2DHeight, 65536},
    {cudaDevAttrMaxTexture3DWidth, 16384},
    {cudaDevAttrMaxTexture3DHeight, 16384},
    {cudaDevAttrMaxTexture3DDepth, 16384},
    {cudaDevAttrMaxTexture1DLayeredWidth, 32768},
    {cudaDevAttrMaxTexture1DLayeredLayers, 2048},
    {cudaDevAttrMaxTexture2DLayeredWidth, 32768},
    {cudaDevAttrMaxTexture2DLayeredHeight, 32768},
    {cudaDevAttrMaxTexture2DLayeredLayers, 2048},
    {cudaDevAttrMaxTexture2DGatherWidth, 32768},
    {cudaDevAttrMaxTexture2DGatherHeight, 32768},
    {cudaDevAttrMaxTextureCubemapWidth, 32768},
    {cudaDevAttrMaxTextureCubemapLayeredWidth, 32768},
    {cudaDevAttrMaxTextureCubemapLayeredLayers, 2046},
    {cudaDevAttrMaxTexture2DLinearWidth, 131072},
    {cudaDevAttrMaxTexture2DLinearHeight, 65000},
    {cudaDevAttrMaxTexture2DLinearPitch, 2097120},
    {cudaDevAttrMaxSurface1DWidth, 32768},
    {cudaDevAttrMaxSurface2DWidth, 131072},
    {cudaDevAttrMaxSurface2DHeight, 65536},
    {cudaDevAttrMaxSurface3DWidth, 16384},
    {cudaDevAttrMaxSurface3DHeight, 16384},
    {cudaDevAttrMaxSurface3DDepth, 16384},
    {cudaDevAttrMaxSurface1DLayeredWidth, 32768},
    {cudaDevAttrMaxSurface1DLayeredLayers, 2048},
    {cudaDevAttrMaxSurface2DLayeredWidth, 32768},
    {cudaDevAttrMaxSurface2DLayeredHeight, 32768},
    {cudaDevAttrMaxSurface2DLayeredLayers, 2048},
    {cudaDevAttrMaxSurfaceCubemapWidth, 32768},
    {cudaDevAttrMaxSurfaceCubemapLayeredWidth, 32768},
    {cudaDevAttrMaxSurfaceCubemapLayeredLayers, 2046},
    {cudaDevAttrGpuOverlap, 1},
    {cudaDevAttrConcurrentKernels, 1},
    {cudaDevAttrCooperativeLaunch, 1},
    {cudaDevAttrCanMapHostMemory, 1},
    {cudaDevAttrUnifiedAddressing, 1},
    {cudaDevAttrManagedMemory, 1},
    {cudaDevAttrConcurrentManagedAccess, 1},
    {cudaDevAttrMemoryPoolsSupported, 1},
    {cudaDevAttrStreamPrioritiesSupported, 1},
    {cudaDevAttrGlobalL1CacheSupported, 1},
    {cudaDevAttrLocalL1CacheSupported, 1},
    {cudaDevAttrComputePreemptionSupported, 1},
    {cudaDevAttrHostRegisterSupported, 1},
    {cudaDevAttrHostRegisterReadOnlySupported, 1},
    {cudaDevAttrCanUseHostPointerForRegisteredMem, 1},
    {cudaDevAttrSparseCudaArraySupported, 1},
    {cudaDevAttrIpcEventSupport, 1},
    {cudaDevAttrPciBusId, 1},
    {cudaDevAttrPciDeviceId, 0},
    {cudaDevAttrPciDomainId, 0},
    {cudaDevAttrKernelExecTimeout, 0},
    {cudaDevAttrIntegrated, 0},
    {cudaDevAttrComputeMode, cudaComputeModeDefault},
    {cudaDevAttrTccDriver, 0},
    {cudaDevAttrIsMultiGpuBoard, 0},
    {cudaDevAttrMultiGpuBoardGroupID, 0},
    {cudaDevAttrHostNativeAtomicSupported, 0},
    {cudaDevAttrPageableMemoryAccess, 0},
    {cudaDevAttrPageableMemoryAccessUsesHostPageTables, 0},
    {cudaDevAttrDirectManagedMemAccessFromHost, 0},
};

}  // namespace

std::optional<int> device_attribute(const DeviceProperties& device, int attribute) {
  const Values own = of_this_card(device);
  for (const Values* values : {&own, &of_every_card}) {
    if (const auto found = values->find(attribute); found != values->end()) {
      return static_cast<int>(found->second);
    }
  }
  return std::nullopt;
}

}  // namespace labrun::runtime
