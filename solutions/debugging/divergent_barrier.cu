// Add up each row's steps up and down, in a loop that every thread goes round equally often.

constexpr int threads_per_block = 128;

__global__ void add_steps(const int* in, int* totals, int cols) {
  __shared__ int
      tile[threads_per_block + 1];  // The last element of the tile before, and then this one.
  __shared__ int total;
  const int* row = in + blockIdx.x * cols;
  if (threadIdx.x == 0) {
    total = 0;
  }

  int sum = 0;
  // The loop's test is the same in every thread. Only the work is guarded, and never a barrier.
  for (int first = 0; first < cols; first += threads_per_block) {
    const int col = first + threadIdx.x;
    if (col < cols) {
      tile[threadIdx.x + 1] = row[col];
    }
    if (threadIdx.x == 0) {
      tile[0] = row[max(col - 1, 0)];
    }
    __syncthreads();  // A thread reads what its neighbour wrote.
    if (col < cols) {
      sum += abs(tile[threadIdx.x + 1] - tile[threadIdx.x]);
    }
    __syncthreads();  // The next turn overwrites the tile.
  }

  atomicAdd(&total, sum);
  __syncthreads();  // The total is not final until every thread has added to it.
  if (threadIdx.x == 0) {
    totals[blockIdx.x] = total;
  }
}

// `in` points to rows x cols ints in the GPU's memory, and `totals` to one for each row.
void solve(const int* in, int* totals, int rows, int cols) {
  add_steps<<<rows, threads_per_block>>>(in, totals, cols);
}
