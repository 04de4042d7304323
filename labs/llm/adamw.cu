// One step of AdamW. The lesson is in adamw.md.
#include "packs.cuh"

constexpr float rate = 0.01f;
constexpr float decay = 0.1f;
constexpr float beta1 = 0.9f;
constexpr float beta2 = 0.95f;
constexpr float epsilon = 1e-8f;
constexpr int threads_per_block = 256;

__global__ void adamw(const bf16* gradients, float* means, float* squares, float* weights,
                      bf16* rounded, int n, int step) {
  // TODO: Bring one weight and its two running means up to date, and store its rounded copy.
}

// Each array has n elements, for any n. Steps count from 1.
void solve(const bf16* gradients, float* means, float* squares, float* weights, bf16* rounded,
           int n, int step) {
  adamw<<<pieces(n, threads_per_block), threads_per_block>>>(gradients, means, squares, weights,
                                                             rounded, n, step);
}
