// A tiny transformer that writes text. Its kernels are the track's, in the plainest forms that suit
// so small a model. Each has the parameters of its exercise, so yours can take its place.
#include <float.h>

#include "keys.cuh"
#include "model.cuh"
#include "packs.cuh"
#include "reductions.cuh"

// Here every kernel works on one token, and dim and vocab are both 32: a lane for each element.

namespace embedding {
__global__ void embed(const bf16* table, const int* token, bf16* out, int dim) {
  out[threadIdx.x] = __bfloat162float(table[*token * dim + threadIdx.x]) * sqrtf(dim);
}

void run(const bf16* table, const int* tokens, bf16* out, int vocab, int dim, int n) {
  embed<<<1, dim>>>(table, tokens, out, dim);
}
}  // namespace embedding

namespace rmsnorm {
__global__ void add_and_normalise(const bf16* update, const bf16* gain, bf16* residual, bf16* out) {
  const int col = threadIdx.x;
  const float sum = __bfloat162float(residual[col]) + __bfloat162float(update[col]);
  residual[col] = sum;
  out[col] = sum * rsqrtf(warp_sum(sum * sum) / blockDim.x + 1e-5f) * __bfloat162float(gain[col]);
}

void run(const bf16* update, const bf16* gain, bf16* residual, bf16* out, int rows, int dim) {
  add_and_normalise<<<1, dim>>>(update, gain, residual, out);
}
}  // namespace rmsnorm

namespace gemv_int4 {
// Rows are short, so a thread has a whole one.
__global__ void gemv(const unsigned* weights, const bf16* scales, const bf16* x, bf16* y,
                     int cols) {
  const int row = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = 0.0f;
  for (int col = 0; col < cols; col += pack_size) {
    unsigned word = weights[(row * cols + col) / 8];
    float part = 0.0f;
    for (const float input : load_pack(&x[col]).at) {
      part += (static_cast<int>(word & 15) - 8) * input;
      word >>= 4;
    }
    sum += part * __bfloat162float(scales[(row * cols + col) / 32]);
  }
  y[row] = sum;
}

void run(const unsigned* weights, const bf16* scales, const bf16* x, bf16* y, int rows, int cols) {
  gemv<<<rows / 32, 32>>>(weights, scales, x, y, cols);
}
}  // namespace gemv_int4

namespace rope {
__global__ void rotate(__nv_bfloat162* x, const int* position, const float2* turns) {
  const float2 turn = turns[*position * blockDim.x + threadIdx.x];
  __nv_bfloat162& place = x[blockIdx.x * blockDim.x + threadIdx.x];
  const float2 pair = __bfloat1622float2(place);
  place =
      __floats2bfloat162_rn(pair.x * turn.x - pair.y * turn.y, pair.x * turn.y + pair.y * turn.x);
}

void run(bf16* x, const int* positions, const float* turns, int n, int heads, int context) {
  rotate<<<heads, model::head_size / 2>>>(reinterpret_cast<__nv_bfloat162*>(x), positions,
                                          reinterpret_cast<const float2*>(turns));
}
}  // namespace rope

// Where a token's key or value starts in a layer's cache.
__device__ int slot_of(const int* page_table, int position) {
  const int page = page_table[position / model::page_size];
  return (page * model::page_size + position % model::page_size) * model::head_size;
}

namespace paged_attention {
// A warp has a query head. A lane first scores one token, and then sums two columns of the values.
__global__ void attend(const bf16* queries, const bf16* keys, const bf16* values,
                       const int* page_table, const int* length, bf16* out) {
  const int lane = threadIdx.x;
  const int slot = slot_of(page_table, min(lane, *length - 1));
  float score = 0.0f;
  for (int col = 0; col < model::head_size; col += pack_size) {
    const Pack query = load_pack(&queries[blockIdx.x * model::head_size + col]);
    const Pack key = load_pack(&keys[slot + col]);
    for (int i = 0; i < pack_size; ++i) {
      score += query.at[i] * key.at[i] / 8;
    }
  }
  const float highest = warp_max(score);
  const float weight = lane < *length ? __expf(score - highest) : 0.0f;
  const float share = weight / warp_sum(weight);

  float2 sums = {};
  for (int token = 0; token < *length; ++token) {
    const bf16* pair = &values[__shfl_sync(all_lanes, slot, token) + 2 * lane];
    const float token_share = __shfl_sync(all_lanes, share, token);
    sums.x += token_share * __bfloat162float(pair[0]);
    sums.y += token_share * __bfloat162float(pair[1]);
  }
  reinterpret_cast<unsigned*>(out)[blockIdx.x * 32 + lane] = rounded_pair(sums.x, sums.y);
}

void run(const bf16* queries, const bf16* keys, const bf16* values, const int* page_table,
         const int* lengths, bf16* out, int batch, int kv_heads, int most_pages) {
  attend<<<model::heads, 32>>>(queries, keys, values, page_table, lengths, out);
}
}  // namespace paged_attention

namespace swiglu {
__global__ void gate(const bf16* in, bf16* out) {
  const float x = __bfloat162float(in[threadIdx.x]);
  out[threadIdx.x] = x / (1.0f + __expf(-x)) * __bfloat162float(in[blockDim.x + threadIdx.x]);
}

void run(const bf16* in, bf16* out, int rows, int hidden) {
  gate<<<1, hidden>>>(in, out);
}
}  // namespace swiglu

namespace top_k {
// The k-th highest logit is the lowest of those that have fewer than k above them.
__global__ void find_cutoff(const bf16* logits, const int* k, float* cutoff) {
  const float logit = __bfloat162float(logits[threadIdx.x]);
  int higher = 0;
  for (int token = 0; token < blockDim.x; ++token) {
    higher += __shfl_sync(all_lanes, logit, token) > logit ? 1 : 0;
  }
  const float lowest = -warp_max(higher < *k ? -logit : -INFINITY);
  if (threadIdx.x == 0) {
    *cutoff = lowest;
  }
}

void run(const bf16* logits, const int* k, float* cutoffs, int rows, int vocab) {
  find_cutoff<<<1, vocab>>>(logits, k, cutoffs);
}
}  // namespace top_k

namespace sample {
__global__ void draw_token(const bf16* logits, const float* cutoff, const float* draw, int* token) {
  const float logit = __bfloat162float(logits[threadIdx.x]);
  const float highest = warp_max(logit);
  const float weight = logit >= *cutoff ? __expf(logit - highest) : 0.0f;
  const float before = warp_running_sum(weight) - weight;
  const float place = *draw * warp_sum(weight);
  const unsigned begun = __ballot_sync(all_lanes, weight > 0.0f && before <= place);
  if (threadIdx.x == 0) {
    *token = 31 - __clz(begun);
  }
}

void run(const bf16* logits, const float* cutoffs, const float* draws, int* tokens, int rows,
         int vocab) {
  draw_token<<<1, vocab>>>(logits, cutoffs, draws, tokens);
}
}  // namespace sample

// Copies a token's key, and the value that follows it, into a layer's cache.
__global__ void remember(const bf16* key, bf16* keys, bf16* values, const int* page_table,
                         int position) {
  const int place = slot_of(page_table, position) + threadIdx.x;
  keys[place] = key[threadIdx.x];
  values[place] = key[model::head_size + threadIdx.x];
}

// All that lies between the kernels. It is only ever in the GPU's memory.
struct Activations {
  bf16 residual[model::dim];
  bf16 update[model::dim];
  bf16 normalised[model::dim];
  bf16 qkv[(model::heads + 2) * model::head_size];
  bf16 attended[model::heads * model::head_size];
  bf16 gates_and_values[2 * model::hidden];
  bf16 gated[model::hidden];
  bf16 keys[model::layers][model::context * model::head_size];
  bf16 values[model::layers][model::context * model::head_size];
  float cutoff;
};

// Writes `steps` tokens, and the logits that each was drawn from. numbers[i] is i, up to 32, so
// `numbers + i` serves wherever a kernel wants a number in the GPU's memory.
void solve(const bf16* table, const bf16* gains, const unsigned* weights, const bf16* scales,
           const float* turns, const int* page_table, const int* numbers, const float* draws,
           bf16* logits, int* tokens, int steps) {
  Activations* now = nullptr;
  cudaMalloc(&now, sizeof(Activations));
  const auto multiply = [&](model::Matrix matrix, const bf16* x, bf16* y) {
    gemv_int4::run(weights + matrix.start / 8, scales + matrix.start / 32, x, y, matrix.rows,
                   matrix.cols);
  };
  // Adds the last update to the residual, and normalises it with row `index` of the gains.
  const auto add_and_normalise = [&](int index) {
    rmsnorm::run(now->update, gains + index * model::dim, now->residual, now->normalised, 1,
                 model::dim);
  };

  for (int step = 0; step < steps; ++step) {
    // The embedding is the first update, to a residual of zeros. The text starts with token 0.
    cudaMemset(now->residual, 0, sizeof(now->residual));
    const int* last_token = step == 0 ? numbers : tokens + step - 1;
    embedding::run(table, last_token, now->update, model::vocab, model::dim, 1);

    for (int index = 0; index < model::layers; ++index) {
      const model::Layer layer = model::layer(index);
      add_and_normalise(2 * index);
      multiply(layer.qkv, now->normalised, now->qkv);
      // The key follows the queries, so it is turned as one head more. The value is not turned.
      rope::run(now->qkv, numbers + step, turns, 1, model::heads + 1, model::context);
      remember<<<1, model::head_size>>>(now->qkv + model::heads * model::head_size,
                                        now->keys[index], now->values[index], page_table, step);
      paged_attention::run(now->qkv, now->keys[index], now->values[index], page_table,
                           numbers + step + 1, now->attended, 1, 1, model::pages);
      multiply(layer.mix, now->attended, now->update);

      add_and_normalise(2 * index + 1);
      multiply(layer.up, now->normalised, now->gates_and_values);
      swiglu::run(now->gates_and_values, now->gated, 1, model::hidden);
      multiply(layer.down, now->gated, now->update);
    }

    bf16* step_logits = logits + step * model::vocab;
    add_and_normalise(2 * model::layers);
    multiply(model::last, now->normalised, step_logits);
    top_k::run(step_logits, numbers + 4, &now->cutoff, 1, model::vocab);
    sample::run(step_logits, &now->cutoff, draws + step, tokens + step, 1, model::vocab);
  }
  cudaFree(now);

  // Only now does the host wait for the GPU.
  int text[model::context];
  cudaMemcpy(text, tokens, steps * sizeof(int), cudaMemcpyDeviceToHost);
  model::print_text(text, steps);
}
