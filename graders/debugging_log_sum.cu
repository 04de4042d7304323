// The reference for the log of a sum of exponentials: one thread for each row, in double.
#include <math.h>

// Of every four rows, one is left as it is, one has its first half masked, one has a single score
// left, far below zero, and one would overflow unless its maximum is subtracted.
__global__ void mask_rows(float* scores, int cols) {
  const int row = blockIdx.x;
  for (int col = threadIdx.x; col < cols; col += blockDim.x) {
    float& score = scores[row * cols + col];
    if (row % 4 == 1 && col < cols / 2) {
      score = -INFINITY;
    } else if (row % 4 == 2) {
      score = col == cols - 1 ? score - 110 : -INFINITY;
    } else if (row % 4 == 3) {
      score += 110;
    }
  }
}

__global__ void reference(const float* scores, float* out, int cols) {
  double sum = 0;
  for (int col = 0; col < cols; ++col) {
    sum += exp(double{scores[blockIdx.x * cols + col]});
  }
  out[blockIdx.x] = static_cast<float>(log(sum));
}

void prepare(float* scores, float* out, int rows, int cols) {
  mask_rows<<<rows, 32>>>(scores, cols);
}

void solve(const float* scores, float* out, int rows, int cols) {
  reference<<<rows, 1>>>(scores, out, cols);
}
