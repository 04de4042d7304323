// Reverses each row of 512 numbers. Two blocks load a half each, and read each other's.
// The lesson is in cluster_pair.md.
#include "hopper.cuh"

constexpr int half_length = 256;

// The same array in the block of the cluster that has this rank.
__device__ const float* in_block(const float* shared, int rank) {
  return static_cast<const float*>(__cluster_map_shared_rank(shared, rank));
}

__global__ void __cluster_dims__(2) reverse_rows(const float* in, float* out) {
  __shared__ float half[half_length];
  const int index = blockIdx.x * half_length + threadIdx.x;
  const int rank = blockIdx.x % 2;
  half[threadIdx.x] = in[index];

  // TODO: Take this thread's result from the other block's `half`, at the mirrored place.
}

void solve(const float* in, float* out, int rows, int cols) {
  reverse_rows<<<2 * rows, half_length>>>(in, out);
}
