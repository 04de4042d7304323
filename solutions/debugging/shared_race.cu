// Find the mean and the variance of each row, with a block sum that is safe to call twice.

constexpr int threads_per_block = 128;
constexpr int warps_per_block = threads_per_block / 32;

// Returns the sum of all the block's values to every thread. Every thread must call it.
__device__ float block_sum(float value) {
  __shared__ float warp_sums[warps_per_block];
  for (int distance = 16; distance > 0; distance /= 2) {
    value += __shfl_xor_sync(0xffffffff, value, distance);
  }
  if (threadIdx.x % 32 == 0) {
    warp_sums[threadIdx.x / 32] = value;
  }
  __syncthreads();  // Nobody reads the sums until all are written.

  float sum = 0;
  for (int warp = 0; warp < warps_per_block; ++warp) {
    sum += warp_sums[warp];
  }
  __syncthreads();  // And no later call overwrites them until all have read them.
  return sum;
}

__global__ void describe_rows(const float* in, float* means, float* variances, int cols) {
  const float* row = in + blockIdx.x * cols;
  float sum = 0;
  for (int col = threadIdx.x; col < cols; col += threads_per_block) {
    sum += row[col];
  }
  const float mean = block_sum(sum) / cols;

  float squares = 0;
  for (int col = threadIdx.x; col < cols; col += threads_per_block) {
    squares += (row[col] - mean) * (row[col] - mean);
  }
  const float variance = block_sum(squares) / cols;

  if (threadIdx.x == 0) {
    means[blockIdx.x] = mean;
    variances[blockIdx.x] = variance;
  }
}

// `in` points to rows x cols floats in the GPU's memory, and each output to a float for each row.
void solve(const float* in, float* means, float* variances, int rows, int cols) {
  describe_rows<<<rows, threads_per_block>>>(in, means, variances, cols);
}
