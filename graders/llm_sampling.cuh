// What the references for sampling share. Each gives a row to one warp.
#pragma once

#include "llm_numbers.cuh"

// Logits are drawn between -8 and 8. Of every four rows, one stays so, one has its highest around
// zero, one is all negative, and one is so high that a plain exponential overflows.
__device__ inline float shift_of(int row) {
  return row % 4 == 0 ? 0.0f : row % 4 == 1 ? -7.0f : row % 4 == 2 ? -24.0f : 100.0f;
}

// Shifts a row, bans every sixteenth token, and gives the highest logit. The last or the first
// token is the likeliest in two rows of three, so that a loop which misses it is wrong.
__device__ inline float shape_row(bf16* row, int vocab) {
  const int likeliest = blockIdx.x % 3 == 0 ? vocab - 1 : blockIdx.x % 3 == 1 ? 0 : -1;
  float highest = -INFINITY;
  for (int col = threadIdx.x; col < vocab; col += 32) {
    const float logit = col == likeliest ? 9.0f : col % 16 == 3 ? -INFINITY : widened(row[col]);
    store(row[col], logit + shift_of(blockIdx.x));
    highest = fmaxf(highest, widened(row[col]));
  }
  __syncwarp();
  return max_of_lanes(highest);
}

// The lowest logit at or above `bound`.
__device__ inline float lowest_from(const bf16* row, int vocab, float bound) {
  float lowest = INFINITY;
  for (int col = threadIdx.x; col < vocab; col += 32) {
    const float logit = widened(row[col]);
    lowest = logit >= bound && logit < lowest ? logit : lowest;
  }
  return -max_of_lanes(-lowest);
}

// Finds the highest BF16 whose `share(logit)`, added over the logits at or above it, reaches
// `wanted`. It tries each bit of the answer's place among all BF16 numbers, from the top.
template <typename Share>
__device__ float highest_cutoff(const bf16* row, int vocab, double wanted, Share share) {
  const auto number_at = [](unsigned place) {
    return __uint_as_float((place < 0x8000 ? 0xffff - place : place - 0x8000) << 16);
  };
  unsigned place = 0;
  for (unsigned bit = 0x8000; bit > 0; bit /= 2) {
    const float cutoff = number_at(place + bit);
    double sum = 0;
    // Two logits at a time, which halves the simulator's work.
    for (int pair = threadIdx.x; pair < vocab / 2; pair += 32) {
      const unsigned bits = reinterpret_cast<const unsigned*>(row)[pair];
      if (const float logit = __uint_as_float(bits << 16); logit >= cutoff) {
        sum += share(logit);
      }
      if (const float logit = __uint_as_float(bits & 0xffff0000); logit >= cutoff) {
        sum += share(logit);
      }
    }
    place += sum_of_lanes(sum) >= wanted ? bit : 0;
  }
  return number_at(place);
}
