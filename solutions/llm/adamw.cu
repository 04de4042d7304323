// One step of AdamW. A thread takes four weights, which is 16 bytes of each FP32 array.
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
  if (index < n / 4) {
    const uint2 bits = reinterpret_cast<const uint2*>(gradients)[index];
    float4 mean = reinterpret_cast<float4*>(means)[index];
    float4 square = reinterpret_cast<float4*>(squares)[index];
    float4 weight = reinterpret_cast<float4*>(weights)[index];
    const Pack half_full = widen(make_uint4(bits.x, bits.y, 0, 0));
    update(half_full.at[0], mean.x, square.x, weight.x, corrections);
    update(half_full.at[1], mean.y, square.y, weight.y, corrections);
    update(half_full.at[2], mean.z, square.z, weight.z, corrections);
    update(half_full.at[3], mean.w, square.w, weight.w, corrections);
    reinterpret_cast<float4*>(means)[index] = mean;
    reinterpret_cast<float4*>(squares)[index] = square;
    reinterpret_cast<float4*>(weights)[index] = weight;
    reinterpret_cast<uint2*>(rounded)[index] =
        make_uint2(rounded_pair(weight.x, weight.y), rounded_pair(weight.z, weight.w));
  }
  // Up to three weights are left over, for the first three threads.
  if (index < n % 4) {
    const int last = n - 1 - index;
    update(__bfloat162float(gradients[last]), means[last], squares[last], weights[last],
           corrections);
    rounded[last] = __float2bfloat16(weights[last]);
  }
}

// Each array has n elements, for any n. Steps count from 1.
void solve(const bf16* gradients, float* means, float* squares, float* weights, bf16* rounded,
           int n, int step) {
  // These are the same for every weight, so the host works them out once.
  const Corrections corrections{1.0f / (1.0f - powf(beta1, step)),
                                1.0f / (1.0f - powf(beta2, step))};
  adamw<<<pieces(n, 4 * threads_per_block), threads_per_block>>>(gradients, means, squares, weights,
                                                                 rounded, n, corrections);
}
