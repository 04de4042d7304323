// Add up each segment, with a warp for each. The lesson is in segments.md.
#include "scans.cuh"

__global__ void add_segments(const int* values, const int* starts, int* sums, int segments) {
  const int segment = (blockIdx.x * blockDim.x + threadIdx.x) / 32;
  if (segment >= segments) {
    return;
  }
  const int end = starts[segment + 1];
  int sum = 0;
  for (int index = starts[segment] + threadIdx.x % 32; index < end; index += 32) {
    sum += values[index];
  }
  sum = warp_sum(sum);
  if (threadIdx.x % 32 == 0) {
    sums[segment] = sum;
  }
}

// Segment s is values[starts[s]] up to, but not including, values[starts[s + 1]]. starts[0] is 0,
// and starts[segments] is n.
void solve(const int* values, const int* starts, int* sums, int n, int segments) {
  add_segments<<<(segments + 7) / 8, 256>>>(values, starts, sums, segments);
}
