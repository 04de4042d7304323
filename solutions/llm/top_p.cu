// The lowest logit of each row's nucleus, by a radix select that adds up weights in fixed point.
#include "keys.cuh"
#include "packs.cuh"
#include "reductions.cuh"

constexpr int bins = 256;
constexpr int threads_per_block = bins;

// A row's logits crowd into a few bins, and lanes that add to one word take turns. So each lane has
// a copy of the histogram, in a bank of its own.
using Histogram = unsigned[bins][32];

// A digit of the answer, and the weight that is still wanted from the keys that have that digit.
struct Choice {
  unsigned digit;
  unsigned wanted;
};

// Adds up the copies of a bin, and clears them. Each lane starts in another bank.
__device__ unsigned take_bin(Histogram& histogram, unsigned digit) {
  unsigned weight = 0;
  for (int step = 0; step < 32; ++step) {
    unsigned& copy = histogram[digit][(threadIdx.x + step) % 32];
    weight += copy;
    copy = 0;
  }
  return weight;
}

// Finds the bin in which the weight, added up from the top, reaches `wanted`.
__device__ Choice choose(Histogram& histogram, unsigned wanted) {
  __shared__ unsigned warp_totals[threads_per_block / 32];
  __shared__ Choice choice;
  const unsigned digit = bins - 1 - threadIdx.x;
  const unsigned weight = take_bin(histogram, digit);
  unsigned from_here_up = warp_running_sum(weight);
  if (threadIdx.x % 32 == 31) {
    warp_totals[threadIdx.x / 32] = from_here_up;
  }
  __syncthreads();  // Each warp adds the totals of those before it.
  for (int warp = 0; warp < threadIdx.x / 32; ++warp) {
    from_here_up += warp_totals[warp];
  }
  const unsigned above = from_here_up - weight;
  // Rounding may leave the whole row just short of what is wanted. Then the lowest bin is chosen.
  if (above < wanted && (wanted <= from_here_up || digit == 0)) {
    choice = {digit, wanted - above};
  }
  __syncthreads();  // Everybody reads the choice.
  return choice;
}

__global__ void top_p(const bf16* __restrict__ logits, const float* __restrict__ p,
                      float* __restrict__ cutoffs, int vocab) {
  __shared__ Histogram histogram;
  logits += static_cast<size_t>(blockIdx.x) * vocab;
  for (int digit = threadIdx.x / 32; digit < bins; digit += threads_per_block / 32) {
    histogram[digit][threadIdx.x % 32] = 0;  // The barriers in block_max come before any adding.
  }

  const auto for_each_logit = [&](auto visit) {
#pragma unroll 4
    for (int col = threadIdx.x * pack_size; col < vocab; col += threads_per_block * pack_size) {
      const Pack pack = load_pack(&logits[col]);
      for (const float logit : pack.at) {
        visit(logit);
      }
    }
  };

  float highest = -INFINITY;
  for_each_logit([&](float logit) { highest = fmaxf(highest, logit); });
  highest = block_max(highest);
  float total = 0.0f;
  for_each_logit([&](float logit) { total += __expf(logit - highest); });

  // The whole row weighs 2^31 units, so no sum overflows.
  constexpr float whole = 0x1p31f;
  const float scale = whole / block_sum(total);
  const auto add = [&](unsigned digit, float logit) {
    const unsigned units = __float2uint_rn(__expf(logit - highest) * scale);
    atomicAdd(&histogram[digit][threadIdx.x % 32], units);
  };

  for_each_logit([&](float logit) { add(key_of(logit) / bins, logit); });
  __syncthreads();  // The histogram is complete.
  const Choice high = choose(histogram, __float2uint_ru(p[blockIdx.x] * whole));

  for_each_logit([&](float logit) {
    if (key_of(logit) / bins == high.digit) {
      add(key_of(logit) % bins, logit);
    }
  });
  __syncthreads();  // The histogram is complete.
  const unsigned key = high.digit * bins + choose(histogram, high.wanted).digit;

  if (threadIdx.x == 0) {
    cutoffs[blockIdx.x] = value_of(key);
  }
}

// `logits` is rows x vocab, and vocab is a multiple of 8. Each row has its own p, between 0 and 1.
void solve(const bf16* logits, const float* p, float* cutoffs, int rows, int vocab) {
  top_p<<<rows, threads_per_block>>>(logits, p, cutoffs, vocab);
}
