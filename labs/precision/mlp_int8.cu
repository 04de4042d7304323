// The network with a byte for each weight, and row scales. The lesson is in mlp_int8.md.
#include <cuda_fp16.h>
#include <cuda_pipeline.h>
#include <mma.h>

namespace wmma = nvcuda::wmma;

constexpr int samples = 16;
constexpr int neurons_per_block = 32;  // tune: 16, 32, 64
constexpr int tile_depth = 256;        // tune: 128, 256, 512
constexpr int slices = 4;              // tune: 2, 4, 8
constexpr int threads_per_block = 32 * slices * neurons_per_block / 16;

// 16 bytes of padding put the rows of a fragment on different banks.
constexpr int tile_stride = tile_depth + 8;

// Starts copying `height` rows of a matrix into a tile, with zeros past the matrix's edges.
template <int height>
__device__ void fetch_tile(__half (&tile)[height][tile_stride], const __half* matrix, int rows,
                           int depth, int first_row, int first_k) {
  constexpr int runs_per_row = tile_depth / 8;
#pragma unroll
  for (int run = threadIdx.x; run < height * runs_per_row; run += threads_per_block) {
    const int row = run / runs_per_row;
    const int k = run % runs_per_row * 8;
    if (first_row + row < rows && first_k + k < depth) {
      __pipeline_memcpy_async(&tile[row][k], &matrix[(first_row + row) * depth + first_k + k], 16);
    } else {
      *reinterpret_cast<uint4*>(&tile[row][k]) = {};
    }
  }
}

// Eight signed bytes as eight FP16 values, which hold such small whole numbers exactly.
__device__ uint4 widen(uint2 bytes) {
  // TODO: Convert the eight values.
  return {};
}

// A thread's share of one tile of weights, held in registers from its load until it is needed.
struct WeightRuns {
  static constexpr int runs_per_row = tile_depth / 8;
  static constexpr int rows_per_pass = threads_per_block / runs_per_row;
  static constexpr int passes = neurons_per_block / rows_per_pass;
  static_assert(threads_per_block % runs_per_row == 0 && neurons_per_block % rows_per_pass == 0,
                "The block must cover the tile in whole rows and whole passes.");

  int first_row = threadIdx.x / runs_per_row;
  int k = threadIdx.x % runs_per_row * 8;
  uint2 runs[passes];

  __device__ void load(const signed char* weights, int neurons, int depth, int first_neuron,
                       int first_k) {
#pragma unroll
    for (int pass = 0; pass < passes; ++pass) {
      const int neuron = first_neuron + first_row + pass * rows_per_pass;
      runs[pass] = neuron < neurons && first_k + k < depth
                       ? *reinterpret_cast<const uint2*>(&weights[neuron * depth + first_k + k])
                       : uint2{};
    }
  }

  __device__ void widen_into(__half (&tile)[neurons_per_block][tile_stride]) const {
#pragma unroll
    for (int pass = 0; pass < passes; ++pass) {
      *reinterpret_cast<uint4*>(&tile[first_row + pass * rows_per_pass][k]) = widen(runs[pass]);
    }
  }
};

// What becomes of a finished sum: the hidden layer has a ReLU and is rounded, and y is neither.
__device__ void finish(__half& hidden_value, float sum) {
  hidden_value = __float2half(fmaxf(sum, 0.0f));
}
__device__ void finish(float& output, float sum) {
  output = sum;
}

// TODO: Bring in `scales`, which has one value for each neuron.
// A block takes 16 samples and a few neurons. Each warp takes 16 of those neurons, and one slice of
// the depth: with so few samples, there would otherwise be too few warps to keep the memory busy.
template <typename Result>
__global__ void __launch_bounds__(threads_per_block)
    layer(const __half* in, const signed char* weights, const float* scales, const float* bias,
          Result* results, int batch, int depth, int neurons) {
  __shared__ alignas(32) __half in_tiles[2][samples][tile_stride];
  __shared__ alignas(32) __half weight_tile[neurons_per_block][tile_stride];
  __shared__ alignas(32) float partial[slices][samples][neurons_per_block];

  const int first_sample = blockIdx.y * samples;
  const int first_neuron = blockIdx.x * neurons_per_block;
  const int warp = threadIdx.x / 32;
  const int slice = warp % slices;
  const int warp_neuron = warp / slices * 16;

  wmma::fragment<wmma::accumulator, 16, 16, 16, float> accumulator;
  wmma::fill_fragment(accumulator, 0.0f);

  WeightRuns next_weights;
  next_weights.load(weights, neurons, depth, first_neuron, 0);
  fetch_tile(in_tiles[0], in, batch, depth, first_sample, 0);

  for (int step = 0; step * tile_depth < depth; ++step) {
    next_weights.widen_into(weight_tile);
    // A thread waits for its own copies, and then at the barrier for everybody else's.
    __pipeline_commit();
    __pipeline_wait_prior(0);
    __syncthreads();

    // A tile has so few bytes now that the memory stays busy only if the next is fetched early.
    if (const int next_k = (step + 1) * tile_depth; next_k < depth) {
      next_weights.load(weights, neurons, depth, first_neuron, next_k);
      fetch_tile(in_tiles[1 - step % 2], in, batch, depth, first_sample, next_k);
    }

    for (int k = 16 * slice; k < tile_depth; k += 16 * slices) {
      // A row of weights is a column of B, so B is column-major as it lies.
      wmma::fragment<wmma::matrix_a, 16, 16, 16, __half, wmma::row_major> a;
      wmma::fragment<wmma::matrix_b, 16, 16, 16, __half, wmma::col_major> b;
      wmma::load_matrix_sync(a, &in_tiles[step % 2][0][k], tile_stride);
      wmma::load_matrix_sync(b, &weight_tile[warp_neuron][k], tile_stride);
      wmma::mma_sync(accumulator, a, b, accumulator);
    }

    // Nobody refills the tiles until everybody has finished reading them.
    __syncthreads();
  }

  wmma::store_matrix_sync(&partial[slice][0][warp_neuron], accumulator, neurons_per_block,
                          wmma::mem_row_major);
  // Nobody adds up the slices until all of them are there.
  __syncthreads();

  for (int index = threadIdx.x; index < samples * neurons_per_block; index += threads_per_block) {
    const int sample = first_sample + index / neurons_per_block;
    const int neuron = first_neuron + index % neurons_per_block;
    if (sample < batch && neuron < neurons) {
      float sum = 0.0f;
      for (int each = 0; each < slices; ++each) {
        sum += partial[each][index / neurons_per_block][index % neurons_per_block];
      }
      finish(results[sample * neurons + neuron], sum + bias[neuron]);
    }
  }
}

dim3 grid_for(int batch, int neurons) {
  return dim3((neurons + neurons_per_block - 1) / neurons_per_block,
              (batch + samples - 1) / samples);
}

// x is batch x inputs, w1 is hidden x inputs, and w2 is outputs x hidden; inputs and hidden are
// multiples of 16. h is room for batch x hidden values, and y is batch x outputs.
void solve(const __half* x, const signed char* w1, const float* scale1, const float* b1,
           const signed char* w2, const float* scale2, const float* b2, __half* h, float* y,
           int batch, int inputs, int hidden, int outputs) {
  layer<<<grid_for(batch, hidden), threads_per_block>>>(x, w1, scale1, b1, h, batch, inputs,
                                                        hidden);
  layer<<<grid_for(batch, outputs), threads_per_block>>>(h, w2, scale2, b2, y, batch, hidden,
                                                         outputs);
}
