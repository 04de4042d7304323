// Causal attention on tensor cores. The scores never leave the registers that they were summed in.
#include "softmax.cuh"

constexpr int warps_per_block = 4;
constexpr int threads_per_block = warps_per_block * 32;
constexpr int strips = 1;  // A warp has this many strips of 16 queries.
constexpr int tile_queries = warps_per_block * strips * 16;
constexpr int tile_keys = 64;

// A row is 16 chunks of 8 elements. Row r keeps chunk c in place c ^ (r % 8), so that ldmatrix
// meets no bank conflict.
constexpr int chunks = head_size / pack_size;
using Row = uint4[chunks];

struct Tiles {
  Row queries[tile_queries];
  Row keys[tile_keys];
  Row values[tile_keys];
};

__device__ const uint4* chunk_of(const Row* tile, int row, int chunk) {
  return &tile[row][chunk ^ (row % 8)];
}

template <int height>
__device__ void load_tile(Row (&tile)[height], const bf16* first) {
  const int row = threadIdx.x / chunks;
  const int place = threadIdx.x % chunks ^ (row % 8);  // The same in every pass.
  first += threadIdx.x * pack_size;
#pragma unroll
  for (int offset = 0; offset < height; offset += threads_per_block / chunks) {
    tile[row + offset][place] = load_bits(&first[offset * head_size]);
  }
}

using Scores = float[tile_keys / 8][4];

// scores += queries * transposed keys, for this warp's queries.
__device__ void find_scores(Scores (&scores)[strips], const Tiles& tiles) {
  const int lane = threadIdx.x % 32;
  const Row* queries = &tiles.queries[threadIdx.x / 32 * strips * 16];
#pragma unroll
  for (int chunk = 0; chunk < chunks; chunk += 2) {
    unsigned a[strips][4];
#pragma unroll
    for (int strip = 0; strip < strips; ++strip) {
      ldmatrix(a[strip], chunk_of(queries + strip * 16, lane % 16, chunk + lane / 16));
    }
#pragma unroll
    for (int j = 0; j < tile_keys / 8; j += 2) {
      unsigned b[4];
      ldmatrix(b, chunk_of(tiles.keys + j * 8, lane % 8 + lane / 16 * 8, chunk + lane / 8 % 2));
#pragma unroll
      for (int strip = 0; strip < strips; ++strip) {
        mma(scores[strip][j], a[strip], b[0], b[1]);
        mma(scores[strip][j + 1], a[strip], b[2], b[3]);
      }
    }
  }
}

// outputs += weights * values.
__device__ void add_values(Outputs (&outputs)[strips], const Scores (&weights)[strips],
                           const Tiles& tiles) {
  const int lane = threadIdx.x % 32;
#pragma unroll
  for (int j = 0; j < tile_keys / 8; j += 2) {
    // Two results side by side are laid out just as one A operand is.
    unsigned a[strips][4];
#pragma unroll
    for (int strip = 0; strip < strips; ++strip) {
#pragma unroll
      for (int i = 0; i < 4; ++i) {
        const float* pair = &weights[strip][j + i / 2][i % 2 * 2];
        a[strip][i] = rounded_pair(pair[0], pair[1]);
      }
    }
#pragma unroll
    for (int chunk = 0; chunk < chunks; chunk += 2) {
      // The sum now runs down the rows of the tile, so its matrices are transposed.
      unsigned b[4];
      ldmatrix_transposed(b, chunk_of(tiles.values + j * 8, lane % 16, chunk + lane / 16));
#pragma unroll
      for (int strip = 0; strip < strips; ++strip) {
        mma(outputs[strip][chunk], a[strip], b[0], b[1]);
        mma(outputs[strip][chunk + 1], a[strip], b[2], b[3]);
      }
    }
  }
}

__global__ void __launch_bounds__(threads_per_block)
    attend(const bf16* __restrict__ Q, const bf16* __restrict__ K, const bf16* __restrict__ V,
           bf16* __restrict__ out, int n) {
  extern __shared__ Tiles memory[];
  Tiles& tiles = memory[0];

  const size_t head_start = static_cast<size_t>(blockIdx.y) * n * head_size;
  K += head_start;
  V += head_start;
  // Late queries have the most keys, so they go first, and short blocks fill the gaps at the end.
  const int block_query = (gridDim.x - 1 - blockIdx.x) * tile_queries;
  const int end_key = block_query + tile_queries;
  const int warp_query = block_query + threadIdx.x / 32 * strips * 16;
  load_tile(tiles.queries, Q + head_start + block_query * head_size);

  Softmax softmaxes[strips];
  Outputs outputs[strips] = {};
  for (int first_key = 0; first_key < end_key; first_key += tile_keys) {
    load_tile(tiles.keys, K + first_key * head_size);
    load_tile(tiles.values, V + first_key * head_size);
    __syncthreads();  // Every warp reads the whole of both tiles.

    Scores scores[strips] = {};
    find_scores(scores, tiles);
#pragma unroll
    for (int strip = 0; strip < strips; ++strip) {
      if (first_key >= block_query) {
        mask(scores[strip], warp_query + strip * 16, first_key);
      }
      softmaxes[strip].weigh(scores[strip]);
      softmaxes[strip].shrink(outputs[strip]);
    }
    add_values(outputs, scores, tiles);
    __syncthreads();  // The next turn overwrites the tiles.
  }

#pragma unroll
  for (int strip = 0; strip < strips; ++strip) {
    softmaxes[strip].finish(outputs[strip]);
    store_rows(out + head_start + (warp_query + strip * 16) * head_size, outputs[strip]);
  }
}

// Q, K, V and `out` are all heads x n x 128, and n is a multiple of 128.
void solve(const bf16* Q, const bf16* K, const bf16* V, bf16* out, int heads, int n) {
  cudaFuncSetAttribute(attend, cudaFuncAttributeMaxDynamicSharedMemorySize, sizeof(Tiles));
  attend<<<dim3(n / tile_queries, heads), threads_per_block, sizeof(Tiles)>>>(Q, K, V, out, n);
}
