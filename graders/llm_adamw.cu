// The reference for a step of AdamW: one thread for each weight, in double.
#include "llm_numbers.cuh"

// In every sixteenth weight the root of the mean square is about epsilon, which shows whether that
// is added, and where.
__global__ void make_faint(bf16* gradients, float* means, float* squares, int n) {
  const size_t index = thread_index() * 16 + 5;
  if (index < n) {
    store(gradients[index], widened(gradients[index]) * 0x1p-27f);
    means[index] *= 0x1p-27f;
    squares[index] *= 0x1p-54f;
  }
}

__global__ void reference(const bf16* gradients, float* means, float* squares, float* weights,
                          bf16* rounded, int n, double mean_share, double square_share) {
  const size_t index = thread_index();
  if (index < n) {
    const double gradient = widened(gradients[index]);
    const double mean = 0.9 * means[index] + 0.1 * gradient;
    const double square = 0.95 * squares[index] + 0.05 * gradient * gradient;
    const double direction = mean / mean_share / (sqrt(square / square_share) + 1e-8);
    means[index] = mean;
    squares[index] = square;
    weights[index] -= 0.01 * (direction + 0.1 * weights[index]);
    store(rounded[index], weights[index]);
  }
}

void prepare(bf16* gradients, float* means, float* squares, float* weights, bf16* rounded, int n,
             int step) {
  make_faint<<<blocks_for(n / 16 + 1), 128>>>(gradients, means, squares, n);
}

void solve(const bf16* gradients, float* means, float* squares, float* weights, bf16* rounded,
           int n, int step) {
  reference<<<blocks_for(n), 128>>>(gradients, means, squares, weights, rounded, n,
                                    1 - pow(0.9, 1.0 * step), 1 - pow(0.95, 1.0 * step));
}
