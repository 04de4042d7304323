// Draws a token from each row. Each warp weighs a stretch of the row, and then one warp walks the
// stretch in which the draw falls.
#include "packs.cuh"
#include "reductions.cuh"

constexpr int warps_per_block = 8;
constexpr int warp_step = 32 * pack_size;

// Each lane has a weight. Gives the lane in whose share `left` falls, and takes the weights of the
// lanes before it from `left`. Rounding can put `left` just past the end, so this looks for the
// last lane that has weight and starts at or before it.
__device__ int lane_of_draw(float weight, float& left) {
  const float before = warp_running_sum(weight) - weight;
  const unsigned begun = __ballot_sync(all_lanes, weight > 0.0f && before <= left);
  const int lane = max(0, 31 - __clz(begun));
  left -= __shfl_sync(all_lanes, before, lane);
  return lane;
}

__global__ void sample(const bf16* __restrict__ logits, const float* __restrict__ cutoffs,
                       const float* __restrict__ draws, int* __restrict__ tokens, int vocab) {
  logits += static_cast<size_t>(blockIdx.x) * vocab;
  const float cutoff = cutoffs[blockIdx.x];
  const int lane = threadIdx.x % 32;
  const int warp = threadIdx.x / 32;
  const int stretch = pieces(vocab, warps_per_block * warp_step) * warp_step;
  const int start = warp * stretch;
  const int end = min(vocab, start + stretch);

  // The weight of this lane's packs, by the online softmax. No logit below the cutoff counts, so
  // that is a safe start for the highest.
  float highest = cutoff;
  float sum = 0.0f;
  const auto weight_of = [&](float logit) {
    return logit >= cutoff ? __expf(logit - highest) : 0.0f;
  };
#pragma unroll 4
  for (int col = start + lane * pack_size; col < end; col += warp_step) {
    const Pack pack = load_pack(&logits[col]);
    const float before = highest;
    for (const float logit : pack.at) {
      highest = fmaxf(highest, logit);
    }
    sum *= __expf(before - highest);
    for (const float logit : pack.at) {
      sum += weight_of(logit);
    }
  }
  const float row_highest = block_max(highest);
  sum *= __expf(highest - row_highest);
  highest = row_highest;

  const float stretch_weight = value_of_each_warp(warp_sum(sum), 0.0f);
  float left = draws[blockIdx.x] * warp_sum(stretch_weight);
  if (warp != lane_of_draw(stretch_weight, left)) {
    return;
  }

  // This warp walks its stretch, 32 packs at a step, until it has passed the draw.
  int token = 0;
  for (int first = start; first < end && left >= 0.0f; first += warp_step) {
    const int col = first + lane * pack_size;
    Pack weights = {};
    float pack_weight = 0.0f;
    if (col < end) {
      weights = load_pack(&logits[col]);
      for (float& value : weights.at) {
        value = weight_of(value);
        pack_weight += value;
      }
    }
    float within = left - (warp_running_sum(pack_weight) - pack_weight);
#pragma unroll
    for (int i = 0; i < pack_size; ++i) {
      token = weights.at[i] > 0.0f && within >= 0.0f ? col + i : token;
      within -= weights.at[i];
    }
    left -= warp_sum(pack_weight);
  }
  // Each lane has the last of its tokens that starts at or before the draw.
  token = static_cast<int>(warp_max(token));
  if (lane == 0) {
    tokens[blockIdx.x] = token;
  }
}

// `logits` is rows x vocab, and vocab is a multiple of 8. Each row has a finite cutoff, which at
// least one logit reaches, and a draw from 0 up to 1.
void solve(const bf16* logits, const float* cutoffs, const float* draws, int* tokens, int rows,
           int vocab) {
  sample<<<rows, warps_per_block * 32>>>(logits, cutoffs, draws, tokens, vocab);
}
