#include "gpu/movable_memory.h"

#include <algorithm>

#include "gpu/memory.h"

namespace labrun::gpu {
namespace {

constexpr std::size_t fewest_bytes = std::size_t{16} << 20;

constexpr CUmemLocation on_gpu{.type = CU_MEM_LOCATION_TYPE_DEVICE};
constexpr CUmemAllocationProp plain{.type = CU_MEM_ALLOCATION_TYPE_PINNED, .location = on_gpu};

std::size_t page_bytes() {
  std::size_t bytes = 0;
  check(driver().cuMemGetAllocationGranularity(&bytes, &plain, CU_MEM_ALLOC_GRANULARITY_MINIMUM),
        "ask for the size of the GPU's pages");
  return bytes;
}

}  // namespace

bool MovableMemory::suits(std::size_t bytes) {
  if (bytes < fewest_bytes) {
    return false;
  }
  int can_map = 0;
  check(driver().cuDeviceGetAttribute(&can_map,
                                      CU_DEVICE_ATTRIBUTE_VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED, 0),
        "read the GPU's properties");
  return can_map != 0;
}

MovableMemory::MovableMemory(std::size_t bytes)
    : page_bytes_(page_bytes()), bytes_(round_up(bytes, page_bytes_)) {
  require_free_on_gpu(bytes_);
  const std::size_t length = bytes_ + 2 * most_slack_bytes;
  CUdeviceptr start = 0;
  check(driver().cuMemAddressReserve(&start, length, 0, 0, 0), "reserve addresses on the GPU");
  range_ = {reinterpret_cast<void*>(start), FreeRange{length}};
  take_slab(0);
  map(0);
}

void MovableMemory::move(std::size_t room, double fraction) {
  if (slack_ == 0 && room >= bytes_ + page_bytes_) {
    take_slab(std::min(room - bytes_, most_slack_bytes) / page_bytes_ * page_bytes_);
  }
  map(round_up(static_cast<std::size_t>(fraction * static_cast<double>(slack_)), page_bytes_));
}

void MovableMemory::take_slab(std::size_t slack) {
  CUmemGenericAllocationHandle handle = 0;
  check(driver().cuMemCreate(&handle, bytes_ + slack, &plain, 0), "allocate memory on the GPU");
  mapping_.reset();
  slab_.reset(reinterpret_cast<void*>(handle));
  slack_ = slack;
}

// A slab can only be mapped whole, so it starts `offset` bytes before the address.
void MovableMemory::map(std::size_t offset) {
  const Address start = address() - offset;
  const std::size_t length = bytes_ + slack_;
  mapping_.reset();
  check(driver().cuMemMap(start, length, 0,
                          reinterpret_cast<CUmemGenericAllocationHandle>(slab_.get()), 0),
        "map memory on the GPU");
  mapping_ = {reinterpret_cast<void*>(start), Unmap{length}};
  const CUmemAccessDesc access{on_gpu, CU_MEM_ACCESS_FLAGS_PROT_READWRITE};
  check(driver().cuMemSetAccess(start, length, &access, 1), "map memory on the GPU");
}

void MovableMemory::FreeRange::operator()(void* start) const {
  if (!context_abandoned()) {
    driver().cuMemAddressFree(reinterpret_cast<CUdeviceptr>(start), bytes);
  }
}

// Unlike cuMemFree, cuMemUnmap may not wait for the work that uses the memory.
void MovableMemory::Unmap::operator()(void* start) const {
  if (!context_abandoned()) {
    driver().cuCtxSynchronize();
    driver().cuMemUnmap(reinterpret_cast<CUdeviceptr>(start), bytes);
  }
}

void MovableMemory::ReleaseSlab::operator()(void* handle) const {
  Release<CUmemGenericAllocationHandle, &Driver::cuMemRelease>()(
      reinterpret_cast<CUmemGenericAllocationHandle>(handle));
}

}  // namespace labrun::gpu
