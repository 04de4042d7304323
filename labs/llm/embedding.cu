// Looks up a vector for each token. The lesson is in embedding.md.
#include "packs.cuh"

constexpr int threads_per_block = 256;

__global__ void embed(const bf16* __restrict__ table, const int* __restrict__ tokens,
                      bf16* __restrict__ out, int dim, float scale) {
  // TODO: This block has token number blockIdx.x. Scale its row of the table into `out`.
}

// `table` is vocab x dim and `out` is n x dim. dim is a multiple of 8.
void solve(const bf16* table, const int* tokens, bf16* out, int vocab, int dim, int n) {
  embed<<<n, threads_per_block>>>(table, tokens, out, dim, sqrtf(dim));
}
