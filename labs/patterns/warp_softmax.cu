// The softmax of each row, with a warp for each. The lesson is in warp_softmax.md.

#include <math.h>

constexpr int warps_per_block = 4;  // tune: 1, 2, 4, 8
constexpr int max_cols = 1024;
constexpr int groups_per_lane = max_cols / (4 * 32);
constexpr unsigned all_lanes = 0xffffffff;

// A row is `groups` float4s.
__global__ void softmax(const float4* in, float4* out, int rows, int groups) {
  const int lane = threadIdx.x % 32;
  const int row = blockIdx.x * warps_per_block + threadIdx.x / 32;
  if (row >= rows) {
    return;  // The whole warp leaves, so no shuffle misses a lane.
  }
  in += row * groups;
  out += row * groups;

  // TODO: Load the row, find its maximum and the sum of its exponentials, and store it.
}

// `in` and `out` each point to rows x cols floats. cols is a multiple of 4, and at most 1024.
void solve(const float* in, float* out, int rows, int cols) {
  softmax<<<(rows + warps_per_block - 1) / warps_per_block, 32 * warps_per_block>>>(
      reinterpret_cast<const float4*>(in), reinterpret_cast<float4*>(out), rows, cols / 4);
}
