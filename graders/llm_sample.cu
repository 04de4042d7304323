// The reference for drawing a token from each row.
#include "llm_sampling.cuh"

// The weight of the tokens before `end` that are not cut off.
__device__ double weight_before(const bf16* row, int end, float cutoff) {
  double sum = 0;
  for (int col = threadIdx.x; col < end; col += 32) {
    if (const float logit = widened(row[col]); logit >= cutoff) {
      sum += __expf(logit - shift_of(blockIdx.x));
    }
  }
  return sum_of_lanes(sum);
}

// Chooses the answer, makes it a likely token, and aims the draw at the middle of its share. In one
// row of seven the answer's logit is the cutoff itself.
__global__ void shape_rows(bf16* logits, float* cutoffs, float* draws, int vocab) {
  const int index = blockIdx.x;
  bf16* row = logits + size_t{blockIdx.x} * vocab;
  shape_row(row, vocab);
  const int answer = index % 5 == 0   ? vocab - 1
                     : index % 5 == 1 ? 0
                                      : min(vocab - 1, static_cast<int>(draws[index] * vocab));
  const float logit = 8 + shift_of(index);
  const float cutoff = index % 7 == 2 ? logit : cutoffs[index] + shift_of(index);
  if (threadIdx.x == 0) {
    store(row[answer], logit);
  }
  __syncwarp();
  const double middle = weight_before(row, answer, cutoff) + __expf(8.0f) / 2;
  const double total = weight_before(row, vocab, cutoff);
  if (threadIdx.x == 0) {
    cutoffs[index] = cutoff;
    draws[index] = middle / total;
  }
}

__global__ void reference(const bf16* logits, const float* cutoffs, const float* draws, int* tokens,
                          int vocab) {
  const bf16* row = logits + size_t{blockIdx.x} * vocab;
  const float cutoff = cutoffs[blockIdx.x];
  double left = draws[blockIdx.x] * weight_before(row, vocab, cutoff);
  // Long strides first, and then shorter ones, for as long as they do not pass the draw.
  int token = 0;
  for (int stride = 4096; stride > 0; stride /= 8) {
    while (token + stride < vocab) {
      const double weight = weight_before(row + token, stride, cutoff);
      if (weight > left) {
        break;
      }
      left -= weight;
      token += stride;
    }
  }
  if (threadIdx.x == 0) {
    tokens[blockIdx.x] = token;
  }
}

void prepare(bf16* logits, float* cutoffs, float* draws, int* tokens, int rows, int vocab) {
  shape_rows<<<rows, 32>>>(logits, cutoffs, draws, vocab);
}

void solve(const bf16* logits, const float* cutoffs, const float* draws, int* tokens, int rows,
           int vocab) {
  reference<<<rows, 32>>>(logits, cutoffs, draws, tokens, vocab);
}
