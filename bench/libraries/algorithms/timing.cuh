// Device buffers, and a clock for two pieces of work that take turns with a cold L2.
#pragma once

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <memory>
#include <vector>

inline void check(cudaError_t error) {
  if (error != cudaSuccess) {
    std::fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(error));
    std::exit(2);
  }
}

// Owns the buffers of one problem.
class Buffers {
 public:
  template <typename T>
  T* allocate(size_t size) {
    void* memory = nullptr;
    check(cudaMalloc(&memory, size * sizeof(T)));
    owned_.emplace_back(memory, cudaFree);
    return static_cast<T*>(memory);
  }

 private:
  std::vector<std::shared_ptr<void>> owned_;
};

using Work = std::function<void()>;

// Reads three times what L2 holds, and then stalls while the host queues the work.
__global__ void flush_and_hold(const int4* ballast, size_t size, int* never) {
  int seen = 0;
  for (size_t index = blockIdx.x * blockDim.x + threadIdx.x; index < size;
       index += gridDim.x * blockDim.x) {
    seen |= ballast[index].x;
  }
  if (seen != 0) {
    *never = seen;
  }
  const long long start = clock64();
  while (clock64() - start < 400000) {
  }
}

struct Medians {
  float library_ms;
  float ours_ms;
};

class Clock {
 public:
  Clock() {
    int l2_bytes = 0;
    check(cudaDeviceGetAttribute(&l2_bytes, cudaDevAttrL2CacheSize, 0));
    size_ = 3 * static_cast<size_t>(l2_bytes) / sizeof(int4);
    ballast_ = buffers_.allocate<int4>(size_);
    check(cudaMemset(ballast_, 0, size_ * sizeof(int4)));
    check(cudaEventCreate(&start_));
    check(cudaEventCreate(&stop_));
  }

  Medians race(const Work& library, const Work& ours) {
    constexpr int laps = 15;
    std::vector<float> library_ms;
    std::vector<float> ours_ms;
    for (int lap = 0; lap < laps; ++lap) {
      library_ms.push_back(time(library));
      ours_ms.push_back(time(ours));
    }
    std::sort(library_ms.begin(), library_ms.end());
    std::sort(ours_ms.begin(), ours_ms.end());
    return {library_ms[laps / 2], ours_ms[laps / 2]};
  }

 private:
  float time(const Work& work) {
    flush_and_hold<<<256, 1024>>>(ballast_, size_, &ballast_->y);
    check(cudaEventRecord(start_));
    work();
    check(cudaEventRecord(stop_));
    check(cudaEventSynchronize(stop_));
    float ms = 0;
    check(cudaEventElapsedTime(&ms, start_, stop_));
    return ms;
  }

  Buffers buffers_;
  int4* ballast_ = nullptr;
  size_t size_ = 0;
  cudaEvent_t start_ = nullptr;
  cudaEvent_t stop_ = nullptr;
};
