// Reverses each row of 32 numbers. One warp loads the rows, and hands each to the other.
// The lesson is in mbarrier.md.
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
      // TODO: Wait until the last row has been used. Afterwards, say that this one is there.
      row[lane] = in[step * row_length + lane];
    } else {
      // TODO: Wait until this row is there. Afterwards, say that it has been used.
      out[step * row_length + lane] = row[row_length - 1 - lane];
    }
  }
}

void solve(const float* in, float* out, int rows, int cols) {
  reverse_rows<<<1, 2 * 32>>>(in, out, rows);
}
