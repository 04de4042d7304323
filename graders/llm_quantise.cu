// The reference for quantising rows to E4M3: one warp for each row, and no FP8 instruction.
#include "llm_numbers.cuh"

// Each row has one outlier, of either sign: the last element, the first, or one between. Beside
// 3000, much of a row falls below E4M3's normal numbers. 7 needs exactly 448 of its scale, and
// 7.03125 the next scale. Row 5 is all zeros.
__global__ void shape_rows(bf16* x, int cols) {
  const size_t row = blockIdx.x;
  x += row * cols;
  const float outliers[] = {-3000.0f, 7.0f, 7.03125f, 40.0f};
  if (row == 5) {
    for (int col = threadIdx.x; col < cols; col += 32) {
      store(x[col], 0.0f);
    }
  } else if (threadIdx.x == 0) {
    store(x[row == 0 ? cols - 1 : (row - 1) * 1237 % cols], outliers[row % 4]);
  }
}

// The codes count up through the positive numbers, in 8 steps for each power of two from 2^-6 on.
__device__ unsigned char code_of(float value) {
  const int exponent = max(-6, static_cast<int>(__float_as_uint(value) >> 23 & 255) - 127);
  const int steps = __float2int_rn(fabsf(value) * __uint_as_float((130 - exponent) << 23));
  return (__float_as_uint(value) >> 31) * 128 + (exponent + 6) * 8 + steps;
}

__global__ void reference(const bf16* x, unsigned char* codes, float* scales, int cols) {
  const size_t start = size_t{blockIdx.x} * cols;
  float largest = 0;
  for (int col = threadIdx.x; col < cols; col += 32) {
    largest = fmaxf(largest, fabsf(widened(x[start + col])));
  }
  largest = max_of_lanes(largest);
  float scale = 0x1p-20f;
  while (largest > 448 * scale) {
    scale *= 2;
  }
  for (int col = threadIdx.x; col < cols; col += 32) {
    codes[start + col] = code_of(widened(x[start + col]) / scale);
  }
  if (threadIdx.x == 0) {
    scales[blockIdx.x] = scale;
  }
}

void prepare(bf16* x, unsigned char* codes, float* scales, int rows, int cols) {
  shape_rows<<<rows, 32>>>(x, cols);
}

void solve(const bf16* x, unsigned char* codes, float* scales, int rows, int cols) {
  reference<<<rows, 32>>>(x, codes, scales, cols);
}
