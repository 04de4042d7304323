// One step of AdamW, with a thread for each weight.
#include "packs.cuh"

constexpr float rate = 0.01f;
constexpr float decay = 0.1f;
constexpr float beta1 = 0.9f;
constexpr float beta2 = 0.95f;
constexpr float epsilon = 1e-8f;
constexpr int threads_per_block = 256;

// The running means start at zero, so at first they are too small by these factors.
struct Corrections {
  float mean;
  float square;
};

__device__ void update(float gradient, float& mean, float& square, float& weight,
                       Corrections corrections) {
  mean = beta1 * mean + (1.0f - beta1) * gradient;
  square = beta2 * square + (1.0f - beta2) * gradient * gradient;
  const float direction = mean * corrections.mean / (sqrtf(square * corrections.square) + epsilon);
  weight -= rate * (direction + decay * weight);
}

__global__ void adamw(const bf16* __restrict__ gradients, float* __restrict__ means,
                      float* __restrict__ squares, float* __restrict__ weights,
                      bf16* __restrict__ rounded, int n, Corrections corrections) {
  const int index = blockIdx.x * threads_per_block + threadIdx.x;
  if (index < n) {
    update(__bfloat162float(gradients[index]), means[index], squares[index], weights[index],
           corrections);
    rounded[index] = __float2bfloat16(weights[index]);
  }
}

// Each array has n elements, for any n. Steps count from 1.
void solve(const bf16* gradients, float* means, float* squares, float* weights, bf16* rounded,
           int n, int step) {
  // These are the same for every weight, so the host works them out once.
  const Corrections corrections{1.0f / (1.0f - powf(beta1, step)),
                                1.0f / (1.0f - powf(beta2, step))};
  adamw<<<pieces(n, threads_per_block), threads_per_block>>>(gradients, means, squares, weights,
                                                             rounded, n, corrections);
}
