// Causal attention in persistent blocks, whose tensor cores rest during each softmax. The lesson is
// in flash_overlap.md.
#include "softmax.cuh"
#include "warpgroups.cuh"

constexpr int tile_size = 128;  // Queries of a block, and keys of a step.
constexpr int stages = 2;
constexpr int consumer_warps = 8;
// The producer is a whole warpgroup, since registers are handed over a warpgroup at a time.
constexpr int threads_per_block = (consumer_warps + 4) * 32;

// A box is 64 elements wide, so a tile is two: the first half of each row, and the second.
struct alignas(1024) Tile {
  BoxRow halves[2][tile_size];
};

// The barriers of a ring of tiles. A `turn` counts the tiles that have passed through it.
template <int size>
struct Gates {
  Barrier full[size];   // A phase ends when the stage's tile has landed.
  Barrier empty[size];  // A phase ends when every consumer warp has finished with it.

  __device__ void set_up_all() {
    for (int stage = 0; stage < size; ++stage) {
      set_up(full[stage], 1);
      set_up(empty[stage], consumer_warps);
    }
  }

  __device__ void load(Tile (&ring)[size], unsigned turn, const CUtensorMap& map, int row) {
    const int stage = turn % size;
    wait(empty[stage], turn / size - 1);
    arrive_and_expect(full[stage], sizeof(Tile));
    load_box(ring[stage].halves[0], map, row, 0, full[stage]);
    load_box(ring[stage].halves[1], map, row, head_size / 2, full[stage]);
  }

  __device__ const Tile& take(const Tile (&ring)[size], unsigned turn) {
    wait(full[turn % size], turn / size);
    return ring[turn % size];
  }

  __device__ void release(unsigned turn) { arrive_for_warp(empty[turn % size]); }
};

struct Shared {
  Tile queries[1];
  Tile keys[stages];
  Tile values[stages];
  Outbox outboxes[consumer_warps];
  Gates<1> query_gates;
  Gates<stages> key_gates;
  Gates<stages> value_gates;
};

// Calls visit(row, steps) for each tile of queries that this block has. Rows count through all the
// heads. A job is a late tile of a head and an early one, so that all jobs are equally long.
template <typename Visit>
__device__ void for_each_tile(int heads, int n, Visit visit) {
  const int tiles = n / tile_size;
  const int jobs_per_head = pieces(tiles, 2);
  for (int job = blockIdx.x; job < heads * jobs_per_head; job += gridDim.x) {
    const int early = job % jobs_per_head;
    const int late = tiles - 1 - early;
#pragma unroll 1
    for (int tile = late; tile >= early; tile -= max(1, late - early)) {
      visit(job / jobs_per_head * n + tile * tile_size, tile + 1);
    }
  }
}

// Steps go back from the queries' own tokens, so only the first needs a mask. Keys are loaded one
// step ahead of values.
__device__ void produce(Shared& shared, const CUtensorMap& q_map, const CUtensorMap& k_map,
                        const CUtensorMap& v_map, int heads, int n) {
  unsigned query_turn = 0;
  unsigned turn = 0;
  for_each_tile(heads, n, [&](int row, int steps) {
    shared.key_gates.load(shared.keys, turn, k_map, row);
    shared.query_gates.load(shared.queries, query_turn++, q_map, row);
    for (int step = 0; step < steps; ++step, ++turn) {
      if (step + 1 < steps) {
        shared.key_gates.load(shared.keys, turn + 1, k_map, row - (step + 1) * tile_size);
      }
      shared.value_gates.load(shared.values, turn, v_map, row - step * tile_size);
    }
  });
}

using Scores = float[tile_size / 8][4];
using Weights = unsigned[tile_size / 16][4];  // An A operand for each 16 keys.

// Starts scores = queries * transposed keys, for 64 queries.
__device__ void start_scores(Scores& scores, const Tile& queries, int first_row, const Tile& keys) {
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

__device__ void consume(Shared& shared, const CUtensorMap& out_map, int heads, int n) {
  const int group = warpgroup();
  const int warp_row = threadIdx.x / 32 * 16;
  unsigned query_turn = 0;
  unsigned turn = 0;
  for_each_tile(heads, n, [&](int row, int steps) {
    Softmax softmax;
    Scores scores;
    Weights weights;
    Outputs outputs = {};
    const Tile& queries = shared.query_gates.take(shared.queries, query_turn);

    // TODO: Start the next step's scores with this step's values, and weigh them in the meantime.
    for (int step = 0; step < steps; ++step, ++turn) {
      start_scores(scores, queries, group * 64, shared.key_gates.take(shared.keys, turn));
      wgmma_wait<0>(scores);
      shared.key_gates.release(turn);

      if (step == 0) {
        mask(scores, warp_row, 0);
      }
      softmax.weigh(scores);
      softmax.shrink(outputs);
      round_operands(weights, scores);

      start_values(outputs, weights, shared.value_gates.take(shared.values, turn));
      wgmma_wait<0>(outputs);
      shared.value_gates.release(turn);
    }
    shared.query_gates.release(query_turn++);

    softmax.finish(outputs);
    send_rows(out_map, row + warp_row, 0, outputs, shared.outboxes[threadIdx.x / 32]);
  });
  finish_sending();
}

__global__ void __launch_bounds__(threads_per_block, 1)
    attend(const __grid_constant__ CUtensorMap q_map, const __grid_constant__ CUtensorMap k_map,
           const __grid_constant__ CUtensorMap v_map, const __grid_constant__ CUtensorMap out_map,
           int heads, int n) {
  extern __shared__ Shared memory[];
  Shared& shared = memory[0];
  if (threadIdx.x == 0) {
    shared.query_gates.set_up_all();
    shared.key_gates.set_up_all();
    shared.value_gates.set_up_all();
  }
  __syncthreads();  // Nobody uses a barrier before it is set up.

  if (warpgroup() < consumer_warps / 4) {
    take_registers();
    consume(shared, out_map, heads, n);
  } else {
    give_registers();
    if (threadIdx.x % 128 == 0) {
      produce(shared, q_map, k_map, v_map, heads, n);
    }
  }
}

// Q, K, V and `out` are all heads x n x 128, and n is a multiple of 128.
void solve(const bf16* Q, const bf16* K, const bf16* V, bf16* out, int heads, int n) {
  int sms = 0;
  cudaDeviceGetAttribute(&sms, cudaDevAttrMultiProcessorCount, 0);
  const int jobs = heads * pieces(n / tile_size, 2);
  const int blocks = pieces(jobs, pieces(jobs, sms));  // The fewest that need no more rounds.

  const auto map_of = [&](const bf16* matrix, int box_rows) {
    return tensor_map(matrix, heads * n, head_size, box_rows);
  };
  cudaFuncSetAttribute(attend, cudaFuncAttributeMaxDynamicSharedMemorySize, sizeof(Shared));
  attend<<<blocks, threads_per_block, sizeof(Shared)>>>(
      map_of(Q, tile_size), map_of(K, tile_size), map_of(V, tile_size), map_of(out, 16), heads, n);
}
