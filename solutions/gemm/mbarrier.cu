// Reverses each row of 32 numbers. One warp loads the rows, and hands each to the other.
#include "hopper.cuh"

constexpr int row_length = 32;

__global__ void reverse_rows(const float* in, float* out, int rows) {
  __shared__ float row[row_length];
  __shared__ Barrier full;   // A phase ends when the producer has filled `row`.
  __shared__ Barrier empty;  // A phase ends when the consumer has finished with it.
  if (threadIdx.x == 0) {
    // Every lane of a warp will arrive for itself.
    set_up(full, 32);
    set_up(empty, 32);
  }
  // Nobody uses a barrier before it is set up.
  __syncthreads();

  const int lane = threadIdx.x % 32;
  const bool is_producer = threadIdx.x < 32;
  for (int step = 0; step < rows; ++step) {
    if (is_producer) {
      wait(empty, step - 1);
      row[lane] = in[step * row_length + lane];
      arrive(full);
    } else {
      wait(full, step);
      out[step * row_length + lane] = row[row_length - 1 - lane];
      arrive(empty);
    }
  }
}

void solve(const float* in, float* out, int rows, int cols) {
  reverse_rows<<<1, 2 * 32>>>(in, out, rows);
}
