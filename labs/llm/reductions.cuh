// Sums and maxima over a warp or a block. Every thread must make the call, and each gets the
// answer. A block must be whole warps along x.
#pragma once

#include <math.h>

constexpr unsigned all_lanes = 0xffffffff;

// With a smaller power of two for `lanes`, each run of so many lanes gets an answer of its own.
__device__ inline float warp_sum(float value, int lanes = 32) {
  for (int distance = lanes / 2; distance > 0; distance /= 2) {
    value += __shfl_xor_sync(all_lanes, value, distance);
  }
  return value;
}

__device__ inline float warp_max(float value, int lanes = 32) {
  for (int distance = lanes / 2; distance > 0; distance /= 2) {
    value = fmaxf(value, __shfl_xor_sync(all_lanes, value, distance));
  }
  return value;
}

// The sum over this lane and those before it.
template <typename Number>
__device__ inline Number warp_running_sum(Number value) {
  for (int distance = 1; distance < 32; distance *= 2) {
    const Number before = __shfl_up_sync(all_lanes, value, distance);
    value += threadIdx.x % 32 >= distance ? before : 0;
  }
  return value;
}

// Gives lane w of every warp the value of warp w, or `absent` if the block has no such warp.
__device__ inline float value_of_each_warp(float value, float absent) {
  __shared__ float values[32];
  const int lane = threadIdx.x % 32;
  if (lane == 0) {
    values[threadIdx.x / 32] = value;
  }
  __syncthreads();  // Every warp reads the values of all.
  value = lane < blockDim.x / 32 ? values[lane] : absent;
  __syncthreads();  // The next call overwrites them.
  return value;
}

__device__ inline float block_sum(float value) {
  return warp_sum(value_of_each_warp(warp_sum(value), 0.0f));
}

__device__ inline float block_max(float value) {
  return warp_max(value_of_each_warp(warp_max(value), -INFINITY));
}
