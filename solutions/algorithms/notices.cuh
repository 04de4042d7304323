// The look-back of algorithms/look_back, for the exercises that build on it.
#pragma once

#include "scans.cuh"

// A state in the upper half, and a sum in the lower.
using Status = unsigned long long;
enum : Status { own_total = 1ull << 32, running_total = 2ull << 32 };

// Each tile has one, which starts at zero.
struct alignas(32) Notice {
  volatile Status status;
};

// Returns the sum of the totals of all earlier tiles. Every thread must call it, and only once.
__device__ inline int sum_of_earlier_tiles(Notice* notices, int tile, int total) {
  __shared__ int result;
  if (threadIdx.x < 32) {
    const int lane = threadIdx.x;
    if (lane == 0) {
      notices[tile].status = own_total | static_cast<unsigned>(total);
    }
    int before = 0;
    unsigned complete = 0;
    for (int other = tile - 1 - lane; complete == 0; other -= 32) {
      Status status;
      do {
        status = other >= 0 ? notices[other].status : running_total;
      } while (__any_sync(all_lanes, status == 0));
      complete = __ballot_sync(all_lanes, status >= running_total);
      before += warp_sum((complete & ((1u << lane) - 1)) == 0 ? static_cast<int>(status) : 0);
    }
    if (lane == 0) {
      notices[tile].status = running_total | static_cast<unsigned>(before + total);
      result = before;
    }
  }
  __syncthreads();  // All warps need what the first has found.
  return result;
}
