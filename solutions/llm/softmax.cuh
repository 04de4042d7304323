// The online softmax of 16 rows of scores, which lie in a warp's registers as tensor cores leave
// them. Of each 8 columns j, a lane has two in row lane / 4, at [j][0] and [j][1], and the same two
// in the row 8 below, at [j][2] and [j][3]. So four lanes hold a row between them.
#pragma once

#include "packs.cuh"
#include "reductions.cuh"
#include "tiles.cuh"

constexpr int head_size = 128;

// A lane's share of 16 rows of the output, laid out in the same way.
using Outputs = float[head_size / 8][4];

// Hides from each query the keys that come after it.
template <int eighths>
__device__ inline void mask(float (&scores)[eighths][4], int first_query, int first_key) {
  const int lane = threadIdx.x % 32;
  const int lead = (first_query + lane / 4) - (first_key + lane % 4 * 2);
#pragma unroll
  for (int j = 0; j < eighths; ++j) {
#pragma unroll
    for (int i = 0; i < 4; ++i) {
      scores[j][i] = j * 8 + i % 2 - i / 2 * 8 > lead ? -INFINITY : scores[j][i];
    }
  }
}

// What a lane keeps for its two rows. The first tile must have a key that is not hidden in each.
struct Softmax {
  // exp(dot / sqrt(128)) is 2^(dot * scale), and a power of two is one instruction.
  static constexpr float scale = 1.44269504f * 0.0883883476f;

  float highest[2] = {-INFINITY, -INFINITY};  // Already scaled.
  float totals[2] = {};                       // Of this lane's columns alone.
  float shrinks[2] = {};

  // Turns a tile of dot products into weights. Call `shrink` before their values are added.
  template <int eighths>
  __device__ void weigh(float (&scores)[eighths][4]) {
#pragma unroll
    for (int row = 0; row < 2; ++row) {
      float most = -INFINITY;
#pragma unroll
      for (int j = 0; j < eighths; ++j) {
        most = fmaxf(most, fmaxf(scores[j][2 * row], scores[j][2 * row + 1]));
      }
      most = fmaxf(highest[row], warp_max(most, 4) * scale);
      shrinks[row] = fast_exp2(highest[row] - most);
      highest[row] = most;
      totals[row] *= shrinks[row];
    }
#pragma unroll
    for (int j = 0; j < eighths; ++j) {
#pragma unroll
      for (int i = 0; i < 4; ++i) {
        scores[j][i] = fast_exp2(scores[j][i] * scale - highest[i / 2]);
        totals[i / 2] += scores[j][i];
      }
    }
  }

  // Scales the sums of the earlier tiles down, by as much as the last tile raised `highest`.
  __device__ void shrink(Outputs& outputs) const {
    scale_rows(outputs, shrinks[0], shrinks[1]);
  }

  // Turns the weighted sums into weighted means, after the last tile.
  __device__ void finish(Outputs& outputs) const {
    scale_rows(outputs, __fdividef(1.0f, warp_sum(totals[0], 4)),
               __fdividef(1.0f, warp_sum(totals[1], 4)));
  }

  __device__ static void scale_rows(Outputs& outputs, float upper, float lower) {
#pragma unroll
    for (int j = 0; j < head_size / 8; ++j) {
      outputs[j][0] *= upper;
      outputs[j][1] *= upper;
      outputs[j][2] *= lower;
      outputs[j][3] *= lower;
    }
  }
};

// Rounds a warp's 16 rows, and stores them from `first` on.
__device__ inline void store_rows(bf16* first, const Outputs& outputs) {
  const int lane = threadIdx.x % 32;
  unsigned* pairs = reinterpret_cast<unsigned*>(first + lane / 4 * head_size) + lane % 4;
#pragma unroll
  for (int j = 0; j < head_size / 8; ++j) {
    pairs[j * 4] = rounded_pair(outputs[j][0], outputs[j][1]);
    pairs[8 * head_size / 2 + j * 4] = rounded_pair(outputs[j][2], outputs[j][3]);
  }
}
