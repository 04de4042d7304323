// Looks up a vector for each token, a pack at a time.
#include "packs.cuh"

constexpr int threads_per_block = 256;

__global__ void embed(const bf16* __restrict__ table, const int* __restrict__ tokens,
                      bf16* __restrict__ out, int dim, float scale) {
  // A large table has more elements than an int can count.
  const bf16* row = table + static_cast<size_t>(tokens[blockIdx.x]) * dim;
  out += static_cast<size_t>(blockIdx.x) * dim;
  for (int col = threadIdx.x * pack_size; col < dim; col += threads_per_block * pack_size) {
    Pack pack = load_pack(&row[col]);
    for (float& value : pack.at) {
      value *= scale;
    }
    store_pack(&out[col], pack);
  }
}

// `table` is vocab x dim and `out` is n x dim. dim is a multiple of 8.
void solve(const bf16* table, const int* tokens, bf16* out, int vocab, int dim, int n) {
  embed<<<n, threads_per_block>>>(table, tokens, out, dim, sqrtf(dim));
}
