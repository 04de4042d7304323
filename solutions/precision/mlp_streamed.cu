// The BF16 network. Each weight is used once, so it goes from global memory straight into a
// fragment.
#include <cuda_bf16.h>

using bf16 = __nv_bfloat16;

constexpr int samples = 16;
constexpr int neurons_per_block = 16;  // tune: 16, 32, 64
constexpr int warps_per_block = 8;     // tune: 4, 8, 16
constexpr int runs_per_turn = 4;       // tune: 1, 2, 4
constexpr int pieces = neurons_per_block / 8;

// A run is 8 values, and four lanes side by side take 32. In a turn, a warp takes this much depth.
constexpr int turn_depth = 32 * runs_per_turn;

// sums (16 samples x 8 neurons) += a * b, over 16 values of k. Lane l gives four values each of
// samples l / 4 and l / 4 + 8, and of neuron l / 4.
__device__ void mma(float (&sums)[4], uint2 sample, uint2 later_sample, uint2 neuron) {
  asm("mma.sync.aligned.m16n8k16.row.col.f32.bf16.bf16.f32 "
      "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
      : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
      : "r"(sample.x), "r"(later_sample.x), "r"(sample.y), "r"(later_sample.y), "r"(neuron.x),
        "r"(neuron.y));
}

// The run that starts at in[sample][k], or zeros past the row's end. A row past the last repeats
// it.
__device__ uint4 load_samples(const bf16* __restrict__ in, int batch, int depth, int sample,
                              int k) {
  const bf16* first = in + min(sample, batch - 1) * depth + k;
  return k < depth ? *reinterpret_cast<const uint4*>(first) : uint4{};
}

// The same for weights. They are used once, so they leave L1 to the samples, and L2 is asked to
// fetch the rest of each 128 bytes at once.
__device__ uint4 load_weights(const bf16* weights, int neurons, int depth, int neuron, int k) {
  uint4 run = {};
  if (k < depth) {
    asm("ld.global.nc.L1::no_allocate.L2::128B.v4.u32 {%0, %1, %2, %3}, [%4];"
        : "=r"(run.x), "=r"(run.y), "=r"(run.z), "=r"(run.w)
        : "l"(weights + min(neuron, neurons - 1) * depth + k));
  }
  return run;
}

// What becomes of a finished sum: the hidden layer has a ReLU and is rounded, and y is neither.
__device__ void finish(bf16& hidden_value, float sum) {
  hidden_value = __float2bfloat16(fmaxf(sum, 0.0f));
}
__device__ void finish(float& output, float sum) {
  output = sum;
}

// Every warp takes all of the block's samples and neurons, and a part of the depth. Asking for only
// one block on an SM lets the compiler spend registers on loads in flight.
template <typename Result>
__global__ void __launch_bounds__(32 * warps_per_block, 1)
    layer(const bf16* __restrict__ in, const bf16* __restrict__ weights, const float* bias,
          Result* results, int batch, int depth, int neurons) {
  const int first_sample = blockIdx.y * samples;
  const int first_neuron = blockIdx.x * neurons_per_block;
  const int warp = threadIdx.x / 32;
  const int row = threadIdx.x % 32 / 4;
  const int quarter = threadIdx.x % 4;

  float sums[pieces][4] = {};
  for (int first_k = warp * turn_depth; first_k < depth; first_k += warps_per_block * turn_depth) {
    // All loads come before the first product, so that they are under way together.
    uint4 a[runs_per_turn][2];
    uint4 b[runs_per_turn][pieces];
#pragma unroll
    for (int run = 0; run < runs_per_turn; ++run) {
      const int k = first_k + 32 * run + 8 * quarter;
#pragma unroll
      for (int piece = 0; piece < pieces; ++piece) {
        b[run][piece] = load_weights(weights, neurons, depth, first_neuron + 8 * piece + row, k);
      }
      a[run][0] = load_samples(in, batch, depth, first_sample + row, k);
      a[run][1] = load_samples(in, batch, depth, first_sample + row + 8, k);
    }

    // These are not the values of k that the manual gives a lane. But both sides are out of order
    // in the same way, and a sum does not mind.
#pragma unroll
    for (int run = 0; run < runs_per_turn; ++run) {
      const uint4 low = a[run][0];
      const uint4 high = a[run][1];
#pragma unroll
      for (int piece = 0; piece < pieces; ++piece) {
        const uint4 neuron = b[run][piece];
        mma(sums[piece], {low.x, low.y}, {high.x, high.y}, {neuron.x, neuron.y});
        mma(sums[piece], {low.z, low.w}, {high.z, high.w}, {neuron.z, neuron.w});
      }
    }
  }

  // A lane holds two neighbouring neurons of each piece, for each of its two samples.
  __shared__ float partial[warps_per_block][samples][neurons_per_block + 8];
#pragma unroll
  for (int piece = 0; piece < pieces; ++piece) {
#pragma unroll
    for (int each = 0; each < 4; ++each) {
      partial[warp][row + each / 2 * 8][8 * piece + 2 * quarter + each % 2] = sums[piece][each];
    }
  }
  __syncthreads();  // Nobody adds up the warps' parts until all of them are there.

  for (int index = threadIdx.x; index < samples * neurons_per_block; index += blockDim.x) {
    const int sample = first_sample + index / neurons_per_block;
    const int neuron = first_neuron + index % neurons_per_block;
    if (sample < batch && neuron < neurons) {
      float sum = bias[neuron];
      for (int each = 0; each < warps_per_block; ++each) {
        sum += partial[each][index / neurons_per_block][index % neurons_per_block];
      }
      finish(results[sample * neurons + neuron], sum);
    }
  }
}

dim3 grid_for(int batch, int neurons) {
  return dim3((neurons + neurons_per_block - 1) / neurons_per_block,
              (batch + samples - 1) / samples);
}

// x is batch x inputs, w1 is hidden x inputs, and w2 is outputs x hidden; inputs and hidden are
// multiples of 16. h is room for batch x hidden values, and y is batch x outputs.
void solve(const bf16* x, const bf16* w1, const float* b1, const bf16* w2, const float* b2, bf16* h,
           float* y, int batch, int inputs, int hidden, int outputs) {
  layer<<<grid_for(batch, hidden), 32 * warps_per_block>>>(x, w1, b1, h, batch, inputs, hidden);
  layer<<<grid_for(batch, outputs), 32 * warps_per_block>>>(h, w2, b2, y, batch, hidden, outputs);
}
