#include "gpu/memory.h"

#include <unistd.h>

#include <cstdlib>

namespace labrun::gpu {
namespace {

constexpr std::size_t alignment = 256;

void free_on_gpu(void* memory) {
  Release<CUdeviceptr, &Driver::cuMemFree>()(reinterpret_cast<CUdeviceptr>(memory));
}

void free_pinned(void* memory) {
  Release<void*, &Driver::cuMemFreeHost>()(memory);
}

void free_pageable(void* memory) {
  std::free(memory);
}

std::unique_ptr<void, void (*)(void*)> allocate(std::size_t bytes, MemoryKind kind) {
  if (kind == MemoryKind::pageable) {
    // In whole pages, so that pinning one buffer cannot touch another.
    const auto page_bytes = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
    void* memory = std::aligned_alloc(page_bytes, round_up(bytes, page_bytes));
    if (memory == nullptr) {
      throw Error("This machine cannot spare {} MiB of memory.", bytes >> 20);
    }
    return {memory, free_pageable};
  }
  if (kind == MemoryKind::pinned) {
    void* memory = nullptr;
    check(driver().cuMemAllocHost(&memory, bytes), "allocate pinned memory");
    return {memory, free_pinned};
  }
  CUdeviceptr address = 0;
  CUresult result = CUDA_SUCCESS;
  if (kind == MemoryKind::managed) {
    // More of it than the card has free can hang the GPU.
    require_free_on_gpu(bytes);
    result = driver().cuMemAllocManaged(&address, bytes, CU_MEM_ATTACH_GLOBAL);
  } else {
    result = driver().cuMemAlloc(&address, bytes);
  }
  if (result == CUDA_ERROR_OUT_OF_MEMORY) {
    require_free_on_gpu(bytes);
  }
  check(result, "allocate memory on the GPU");
  return {reinterpret_cast<void*>(address), free_on_gpu};
}

}  // namespace

std::size_t free_bytes_on_gpu() {
  std::size_t free_bytes = 0;
  std::size_t total_bytes = 0;
  check(driver().cuMemGetInfo(&free_bytes, &total_bytes), "ask for the GPU's free memory");
  return free_bytes;
}

void require_free_on_gpu(std::size_t bytes) {
  if (const std::size_t free_bytes = free_bytes_on_gpu(); bytes > free_bytes) {
    throw Error(
        "The GPU has too little memory: {} MiB more are needed, and {} MiB are free. Close other "
        "programs that use it, or check with --backend sim.",
        (bytes >> 20) + 1, free_bytes >> 20);
  }
}

Memory::Memory(std::size_t bytes, MemoryKind kind)
    : owner_(allocate(std::max(alignment, round_up(bytes, alignment)), kind)) {}

void enqueue_copy(Address to, Address from, std::size_t bytes) {
  check(driver().cuMemcpyAsync(to, from, bytes, nullptr), "copy memory");
}

void enqueue_fill(Address to, std::byte value, std::size_t bytes) {
  check(driver().cuMemsetD8Async(to, static_cast<unsigned char>(value), bytes, nullptr),
        "fill memory on the GPU");
}

void enqueue_prefetch(const Prefetch& prefetch, CUstream stream) {
#if CUDA_VERSION >= 13000
  CUmemLocation to{};
  to.type = prefetch.to_host ? CU_MEM_LOCATION_TYPE_HOST : CU_MEM_LOCATION_TYPE_DEVICE;
  const CUresult result = driver().cuMemPrefetchAsync(prefetch.from, prefetch.bytes, to, 0, stream);
#else
  const CUresult result = driver().cuMemPrefetchAsync(prefetch.from, prefetch.bytes,
                                                      prefetch.to_host ? CU_DEVICE_CPU : 0, stream);
#endif
  if (result != CUDA_ERROR_INVALID_DEVICE) {
    check(result, "prefetch managed memory");
  }
}

void upload(Address to, std::span<const std::byte> bytes) {
  check(driver().cuMemcpy(to, reinterpret_cast<Address>(bytes.data()), bytes.size()),
        "copy to the GPU");
}

void download(Address from, std::span<std::byte> bytes) {
  check(driver().cuMemcpy(reinterpret_cast<Address>(bytes.data()), from, bytes.size()),
        "copy from the GPU");
}

}  // namespace labrun::gpu
