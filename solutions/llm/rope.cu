// Rotary position embeddings, in place. A thread loads the turns of one pack once, and uses them
// for that pack of several heads.
#include "packs.cuh"

constexpr int head_size = 64;
constexpr int packs_per_head = head_size / pack_size;
constexpr int heads_per_thread = 4;  // tune: 2, 4, 8
constexpr int heads_at_once = 16;    // tune: 8, 16, 32

__global__ void rotate(bf16* __restrict__ x, const int* __restrict__ positions,
                       const float* __restrict__ turns, int heads) {
  // A block has one token.
  x += static_cast<size_t>(blockIdx.x) * heads * head_size;
  turns += positions[blockIdx.x] * head_size;

  const int col = threadIdx.x * pack_size;
  const int first_head = blockIdx.y * heads_at_once * heads_per_thread + threadIdx.y;

  // The compiler cannot move a load of x above a store to x, so all the loads are written first.
  uint4 bits[heads_per_thread];
#pragma unroll
  for (int step = 0; step < heads_per_thread; ++step) {
    const int head = first_head + step * heads_at_once;
    bits[step] = head < heads ? load_bits(&x[head * head_size + col]) : uint4{};
  }

  const float4 low = *reinterpret_cast<const float4*>(&turns[col]);
  const float4 high = *reinterpret_cast<const float4*>(&turns[col + 4]);
  const float cosines[] = {low.x, low.z, high.x, high.z};
  const float sines[] = {low.y, low.w, high.y, high.w};

#pragma unroll
  for (int step = 0; step < heads_per_thread; ++step) {
    const int head = first_head + step * heads_at_once;
    if (head < heads) {
      Pack pack = widen(bits[step]);
#pragma unroll
      for (int pair = 0; pair < pack_size / 2; ++pair) {
        const float a = pack.at[2 * pair];
        const float b = pack.at[2 * pair + 1];
        pack.at[2 * pair] = a * cosines[pair] - b * sines[pair];
        pack.at[2 * pair + 1] = a * sines[pair] + b * cosines[pair];
      }
      store_pack(&x[head * head_size + col], pack);
    }
  }
}

// x is n x heads x 64. A row of `turns` is a cosine and a sine for each of 32 pairs, and there is a
// row for each position below `context`.
void solve(bf16* x, const int* positions, const float* turns, int n, int heads, int context) {
  const dim3 grid(n, pieces(heads, heads_at_once * heads_per_thread));
  rotate<<<grid, dim3(packs_per_head, heads_at_once)>>>(x, positions, turns, heads);
}
