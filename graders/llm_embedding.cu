// The reference for an embedding: one thread for each element of the output.
#include "llm_numbers.cuh"

__global__ void wrap_tokens(int* tokens, int vocab, int n) {
  if (thread_index() < n) {
    tokens[thread_index()] %= vocab;
  }
}

__global__ void reference(const bf16* table, const int* tokens, bf16* out, size_t dim, int n,
                          double scale) {
  const size_t index = thread_index();
  if (index < n * dim) {
    store(out[index], widened(table[tokens[index / dim] * dim + index % dim]) * scale);
  }
}

void prepare(bf16* table, int* tokens, bf16* out, int vocab, int dim, int n) {
  wrap_tokens<<<blocks_for(n), 128>>>(tokens, vocab, n);
}

void solve(const bf16* table, const int* tokens, bf16* out, int vocab, int dim, int n) {
  reference<<<blocks_for(size_t{1} * n * dim), 128>>>(table, tokens, out, dim, n, sqrt(1.0 * dim));
}
