// The softmax of each row. One warp holds the row in its registers, so there is no barrier.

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

  // Minus infinity never wins the maximum, and its exponential is zero.
  const float4 nothing = make_float4(-INFINITY, -INFINITY, -INFINITY, -INFINITY);
  float4 values[groups_per_lane];
#pragma unroll
  for (int step = 0; step < groups_per_lane; ++step) {
    values[step] = 32 * step + lane < groups ? in[32 * step + lane] : nothing;
  }

  float highest = -INFINITY;
#pragma unroll
  for (const float4& four : values) {
    highest = fmaxf(highest, fmaxf(fmaxf(four.x, four.y), fmaxf(four.z, four.w)));
  }
  for (int distance = 16; distance > 0; distance /= 2) {
    highest = fmaxf(highest, __shfl_xor_sync(all_lanes, highest, distance));
  }

  float sum = 0;
#pragma unroll
  for (float4& four : values) {
    four = make_float4(__expf(four.x - highest), __expf(four.y - highest), __expf(four.z - highest),
                       __expf(four.w - highest));
    sum += (four.x + four.y) + (four.z + four.w);
  }
  for (int distance = 16; distance > 0; distance /= 2) {
    sum += __shfl_xor_sync(all_lanes, sum, distance);
  }

  const float scale = 1 / sum;
#pragma unroll
  for (int step = 0; step < groups_per_lane; ++step) {
    const float4 four = values[step];
    if (32 * step + lane < groups) {
      out[32 * step + lane] =
          make_float4(scale * four.x, scale * four.y, scale * four.z, scale * four.w);
    }
  }
}

// `in` and `out` each point to rows x cols floats. cols is a multiple of 4, and at most 1024.
void solve(const float* in, float* out, int rows, int cols) {
  softmax<<<(rows + warps_per_block - 1) / warps_per_block, 32 * warps_per_block>>>(
      reinterpret_cast<const float4*>(in), reinterpret_cast<float4*>(out), rows, cols / 4);
}
