// The reference for a grouped product: one thread for each element of y.
#include "llm_numbers.cuh"

// With an even number of experts, each two share their rows unevenly, and each has some. With an
// odd number, the first has none if there are others, and the last has at least half of all the
// rows.
__global__ void share_rows(int* counts, int rows, int experts) {
  const int even_share = rows / experts;
  int left = rows;
  for (int expert = 0; expert + 1 < experts; ++expert) {
    int count = 0;
    if (experts % 2 == 1) {
      count = expert == 0 ? 0 : 1 + counts[expert] % max(1, even_share / 2);
    } else if (even_share > 0) {
      count = expert % 2 == 0 ? 1 + counts[expert] % (2 * even_share - 1)
                              : 2 * even_share - counts[expert - 1];
    }
    counts[expert] = min(count, max(0, left - (experts % 2 == 1 ? (rows + 1) / 2 : 0)));
    left -= counts[expert];
  }
  counts[experts - 1] = left;
}

__global__ void reference(const bf16* x, const bf16* weights, const int* counts, bf16* y, size_t N,
                          size_t K) {
  const int row = blockIdx.x;
  const int col = blockIdx.y * 128 + threadIdx.x;
  int expert = 0;
  for (int end = counts[0]; end <= row; end += counts[expert]) {
    ++expert;
  }
  store(y[row * N + col], dot(x + row * K, weights + (expert * N + col) * K, K));
}

void prepare(bf16* x, bf16* weights, int* counts, bf16* y, int rows, int experts, int N, int K) {
  share_rows<<<1, 1>>>(counts, rows, experts);
}

void solve(const bf16* x, const bf16* weights, const int* counts, bf16* y, int rows, int experts,
           int N, int K) {
  reference<<<dim3(rows, N / 128), 128>>>(x, weights, counts, y, N, K);
}
