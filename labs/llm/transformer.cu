// A tiny transformer that writes text, made of your own kernels. The lesson is in transformer.md.
#include <float.h>

#include "keys.cuh"
#include "model.cuh"
#include "packs.cuh"
#include "reductions.cuh"

// TODO: Replace what is inside each namespace by your own file of that name. Leave out its #include
// lines, and rename its `solve` to `run`.

namespace embedding {
void run(const bf16* table, const int* tokens, bf16* out, int vocab, int dim, int n) {}
}  // namespace embedding

namespace rmsnorm {
void run(const bf16* update, const bf16* gain, bf16* residual, bf16* out, int rows, int dim) {}
}  // namespace rmsnorm

namespace gemv_int4 {
void run(const unsigned* weights, const bf16* scales, const bf16* x, bf16* y, int rows, int cols) {}
}  // namespace gemv_int4

namespace rope {
void run(bf16* x, const int* positions, const float* turns, int n, int heads, int context) {}
}  // namespace rope

namespace paged_attention {
void run(const bf16* queries, const bf16* keys, const bf16* values, const int* page_table,
         const int* lengths, bf16* out, int batch, int kv_heads, int most_pages) {}
}  // namespace paged_attention

namespace swiglu {
void run(const bf16* in, bf16* out, int rows, int hidden) {}
}  // namespace swiglu

namespace top_k {
void run(const bf16* logits, const int* k, float* cutoffs, int rows, int vocab) {}
}  // namespace top_k

namespace sample {
void run(const bf16* logits, const float* cutoffs, const float* draws, int* tokens, int rows,
         int vocab) {}
}  // namespace sample

// Copies a token's key, and the value that follows it, into a layer's cache.
__global__ void remember(const bf16* key, bf16* keys, bf16* values, const int* page_table,
                         int position) {
  // TODO: Find the token's slot through the page table, as paged_attention does.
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
      // TODO: Attention, and then the MLP. Each leaves its result in now->update.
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
