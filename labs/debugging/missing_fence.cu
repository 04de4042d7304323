// Add up n ints in one launch. It has one bug. The lesson is in missing_fence.md.

constexpr int threads_per_block = 256;

__global__ void add_up(const int* in, int* block_sums, int* finished, int* out, int n) {
  __shared__ int block_sum;
  if (threadIdx.x == 0) {
    block_sum = 0;
  }
  __syncthreads();  // Nobody adds to the sum before it is cleared.
  const int index = blockIdx.x * threads_per_block + threadIdx.x;
  atomicAdd(&block_sum, index < n ? in[index] : 0);
  __syncthreads();  // It is not final until every thread has added to it.
  if (threadIdx.x != 0) {
    return;
  }

  block_sums[blockIdx.x] = block_sum;
  __threadfence();
  const bool is_last = atomicAdd(finished, 1) == gridDim.x - 1;
  if (is_last) {
    int sum = 0;
    for (int block = 0; block < gridDim.x; ++block) {
      sum += block_sums[block];
    }
    *out = sum;
  }
}

// `in` points to n ints in the GPU's memory, and `out` to one.
void solve(const int* in, int* out, int n) {
  const int blocks = (n + threads_per_block - 1) / threads_per_block;
  int* block_sums = nullptr;
  int* finished = nullptr;
  cudaMalloc(&block_sums, blocks * sizeof(int));
  cudaMalloc(&finished, sizeof(int));
  cudaMemset(finished, 0, sizeof(int));
  add_up<<<blocks, threads_per_block>>>(in, block_sums, finished, out, n);
  cudaFree(finished);
  cudaFree(block_sums);
}
