// Causal attention with TMA and wgmma. One thread loads, and two warpgroups take 64 queries each.
#include "softmax.cuh"
#include "warpgroups.cuh"

constexpr int tile_size = 128;  // Queries of a block, and keys of a step.
constexpr int stages = 2;
constexpr int consumer_warps = 8;
constexpr int threads_per_block = (consumer_warps + 1) * 32;

// A box is 64 elements wide, so a tile is two: the first half of each row, and the second.
struct alignas(1024) Tile {
  BoxRow halves[2][tile_size];
};

struct Shared {
  Tile queries;
  Tile keys[stages];
  Tile values[stages];
  Barrier queries_full;
  Barrier full[stages];   // A phase ends when the stage's keys and values have landed.
  Barrier empty[stages];  // A phase ends when every consumer warp has finished with them.
};

using Scores = float[tile_size / 8][4];
using Weights = unsigned[tile_size / 16][4];  // An A operand for each 16 keys.

__device__ void load_tile(Tile& tile, const CUtensorMap& map, int row, Barrier& barrier) {
  load_box(tile.halves[0], map, row, 0, barrier);
  load_box(tile.halves[1], map, row, head_size / 2, barrier);
}

// Starts scores = queries * transposed keys, for this warpgroup's 64 queries.
__device__ void start_scores(Scores& scores, const Tile& queries, const Tile& keys) {
  const int first_row = warpgroup() * 64;
  wgmma_begin();
#pragma unroll
  for (int k = 0; k < head_size; k += 16) {
    wgmma_from_shared(scores, &queries.halves[k / 64][first_row][k % 64],
                      &keys.halves[k / 64][0][k % 64], k > 0);
  }
  wgmma_commit();
}

// Starts outputs += weights * values.
__device__ void start_values(Outputs& outputs, const Weights& weights, const Tile& values) {
  wgmma_begin();
#pragma unroll
  for (int key = 0; key < tile_size; key += 16) {
    wgmma_from_registers(outputs, weights[key / 16], values.halves[0][key], values.halves[1][key]);
  }
  wgmma_commit();
}

__global__ void __launch_bounds__(threads_per_block, 1)
    attend(const __grid_constant__ CUtensorMap q_map, const __grid_constant__ CUtensorMap k_map,
           const __grid_constant__ CUtensorMap v_map, bf16* out, int n) {
  extern __shared__ Shared memory[];
  Shared& shared = memory[0];
  if (threadIdx.x == 0) {
    set_up(shared.queries_full, 1);
    for (int stage = 0; stage < stages; ++stage) {
      set_up(shared.full[stage], 1);
      set_up(shared.empty[stage], consumer_warps);
    }
  }
  __syncthreads();  // Nobody uses a barrier before it is set up.

  // Rows count through all the heads. The last step's keys are the block's own tokens.
  const int head_row = blockIdx.y * n;
  const int last_step = gridDim.x - 1 - blockIdx.x;
  const int block_row = head_row + last_step * tile_size;

  if (threadIdx.x == consumer_warps * 32) {
    arrive_and_expect(shared.queries_full, sizeof(Tile));
    load_tile(shared.queries, q_map, block_row, shared.queries_full);
    for (int step = 0; step <= last_step; ++step) {
      const int stage = step % stages;
      wait(shared.empty[stage], step / stages - 1);
      arrive_and_expect(shared.full[stage], 2 * sizeof(Tile));
      load_tile(shared.keys[stage], k_map, head_row + step * tile_size, shared.full[stage]);
      load_tile(shared.values[stage], v_map, head_row + step * tile_size, shared.full[stage]);
    }
  } else if (threadIdx.x < consumer_warps * 32) {
    const int warp_row = threadIdx.x / 32 * 16;
    Softmax softmax;
    Outputs outputs = {};
    wait(shared.queries_full, 0);
    for (int step = 0; step <= last_step; ++step) {
      const int stage = step % stages;
      wait(shared.full[stage], step / stages);
      Scores scores;
      start_scores(scores, shared.queries, shared.keys[stage]);
      wgmma_wait<0>(scores);

      if (step == last_step) {
        mask(scores, warp_row, 0);
      }
      softmax.weigh(scores);
      softmax.shrink(outputs);
      Weights weights;
      round_operands(weights, scores);

      start_values(outputs, weights, shared.values[stage]);
      wgmma_wait<0>(outputs);
      arrive_for_warp(shared.empty[stage]);
    }
    softmax.finish(outputs);
    store_rows(out + static_cast<size_t>(block_row + warp_row) * head_size, outputs);
  }
}

// Q, K, V and `out` are all heads x n x 128, and n is a multiple of 128.
void solve(const bf16* Q, const bf16* K, const bf16* V, bf16* out, int heads, int n) {
  const auto map_of = [&](const bf16* matrix) {
    return tensor_map(matrix, heads * n, head_size, tile_size);
  };
  cudaFuncSetAttribute(attend, cudaFuncAttributeMaxDynamicSharedMemorySize, sizeof(Shared));
  attend<<<dim3(n / tile_size, heads), threads_per_block, sizeof(Shared)>>>(map_of(Q), map_of(K),
                                                                            map_of(V), out, n);
}
