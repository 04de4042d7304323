// y = W * x, with W in 4 bits. A lane takes a group of 32 weights from each of several rows, and
// loads their 32 elements of x once for them all.
#include "packs.cuh"
#include "reductions.cuh"

constexpr int group_size = 32;  // The weights that share a scale: four words.
constexpr int warps_per_block = 4;
constexpr int rows_per_warp = 4;  // tune: 4, 8

// The float whose bits are 0x4b000000 + n is 2^23 + n. So moving a byte into place and subtracting
// converts it, and both are faster than the instruction that converts an int.
__device__ float steps_in_byte(unsigned bytes, int byte) {
  return __uint_as_float(__byte_perm(bytes, 0x4b000000, 0x7440 + byte)) - (0x1p23f + 8.0f);
}

// Adds the products of a word's eight weights, not yet scaled.
__device__ void add_word(float& sum, unsigned word, const Pack& inputs) {
  const unsigned evens = word & 0x0f0f0f0f;
  const unsigned odds = word >> 4 & 0x0f0f0f0f;
#pragma unroll
  for (int byte = 0; byte < 4; ++byte) {
    sum += steps_in_byte(evens, byte) * inputs.at[2 * byte];
    sum += steps_in_byte(odds, byte) * inputs.at[2 * byte + 1];
  }
}

__global__ void gemv(const unsigned* __restrict__ weights, const bf16* __restrict__ scales,
                     const bf16* __restrict__ x, bf16* __restrict__ y, int rows, int cols) {
  const int lane = threadIdx.x % 32;
  const int first_row = (blockIdx.x * warps_per_block + threadIdx.x / 32) * rows_per_warp;
  const int groups = cols / group_size;
  if (first_row >= rows) {
    return;  // The whole warp leaves together.
  }

  float sums[rows_per_warp] = {};
#pragma unroll 2
  for (int group = lane; group < groups; group += 32) {
    uint4 words[rows_per_warp];
    float group_scales[rows_per_warp];
#pragma unroll
    for (int i = 0; i < rows_per_warp; ++i) {
      // A row past the end repeats the last one, and is not stored.
      const int place = min(first_row + i, rows - 1) * groups + group;
      words[i] = reinterpret_cast<const uint4*>(weights)[place];
      group_scales[i] = __bfloat162float(scales[place]);
    }
    const bf16* first = &x[group * group_size];
    const Pack inputs[] = {load_pack(first), load_pack(first + 8), load_pack(first + 16),
                           load_pack(first + 24)};
#pragma unroll
    for (int i = 0; i < rows_per_warp; ++i) {
      float sum = 0.0f;
      add_word(sum, words[i].x, inputs[0]);
      add_word(sum, words[i].y, inputs[1]);
      add_word(sum, words[i].z, inputs[2]);
      add_word(sum, words[i].w, inputs[3]);
      sums[i] += sum * group_scales[i];
    }
  }

#pragma unroll
  for (int i = 0; i < rows_per_warp; ++i) {
    const float sum = warp_sum(sums[i]);
    if (lane == 0 && first_row + i < rows) {
      y[first_row + i] = __float2bfloat16(sum);
    }
  }
}

// `weights` is rows x cols / 8, and `scales` is rows x cols / 32. cols is a multiple of 32.
void solve(const unsigned* weights, const bf16* scales, const bf16* x, bf16* y, int rows,
           int cols) {
  const int blocks = pieces(rows, warps_per_block * rows_per_warp);
  gemv<<<blocks, warps_per_block * 32>>>(weights, scales, x, y, rows, cols);
}
