// Sums and scans over a warp and over a block, as patterns/block_scan teaches them.
#pragma once

constexpr unsigned all_lanes = 0xffffffff;

// Returns the sum of all 32 lanes' values to each of them. Every lane must call it.
__device__ inline int warp_sum(int value) {
  for (int distance = 16; distance > 0; distance /= 2) {
    value += __shfl_xor_sync(all_lanes, value, distance);
  }
  return value;
}

// Returns the sum of the values of this lane and all lower ones. Every lane must call it.
__device__ inline int warp_scan(int value) {
  for (int distance = 1; distance < 32; distance *= 2) {
    const int lower = __shfl_up_sync(all_lanes, value, distance);
    if (threadIdx.x % 32 >= distance) {
      value += lower;
    }
  }
  return value;
}

struct Sums {
  int before;  // Of the values that come before this one.
  int total;   // Of the whole block's.
};

// Scans one value for each warp: the one that its last lane gives. Every thread must call it.
__device__ inline Sums scan_warps(int warp_total) {
  __shared__ int warp_totals[32];
  const int lane = threadIdx.x % 32;
  const int warp = threadIdx.x / 32;
  if (lane == 31) {
    warp_totals[warp] = warp_total;
  }
  __syncthreads();  // Every warp reads the totals of all, and scans them for itself.
  const int value = lane < blockDim.x / 32 ? warp_totals[lane] : 0;
  __syncthreads();  // The next call overwrites them.
  const int up_to = warp_scan(value);
  return {__shfl_sync(all_lanes, up_to - value, warp), __shfl_sync(all_lanes, up_to, 31)};
}

// Returns the sum of the values of all threads before this one. Every thread must call it.
__device__ inline int sum_before(int value) {
  const int within_warp = warp_scan(value);
  return scan_warps(within_warp).before + within_warp - value;
}

// Gives the block the lowest tile that no block has yet, so that every tile before it belongs to a
// block that has started. `next_tile` starts at zero. Every thread must call it, and only once.
__device__ inline int take_tile(int* next_tile) {
  __shared__ int tile;
  if (threadIdx.x == 0) {
    tile = atomicAdd(next_tile, 1);
  }
  __syncthreads();  // The others read what thread 0 drew.
  return tile;
}
