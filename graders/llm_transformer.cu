// The reference for the tiny transformer: one block runs every step, in floats.
#include "llm_numbers.cuh"
#include "llm_transformer_weights.cuh"

constexpr int vocab = 32;
constexpr int dim = 32;
constexpr int layers = 2;
constexpr int heads = 4;
constexpr int head_size = 64;
constexpr int hidden = 64;
constexpr int context = 32;
constexpr int threads = 32;

struct Model {
  const bf16* table;
  const bf16* gains;
  const unsigned* weights;
  const bf16* scales;
  const float* turns;
};

// Uses the next matrix of the model, and moves on past it. Rows of `out` grow by the product.
__device__ void add_product(Model& model, const float* in, float* out, int rows, int cols) {
  for (int row = threadIdx.x; row < rows; row += threads) {
    float sum = 0;
    for (int col = 0; col < cols; col += 8) {
      const int word = model.weights[(row * cols + col) >> 3];
      const float* x = in + col;
      sum += widened(model.scales[(row * cols + col) >> 5]) *
             (((word & 15) - 8) * x[0] + ((word >> 4 & 15) - 8) * x[1] +
              ((word >> 8 & 15) - 8) * x[2] + ((word >> 12 & 15) - 8) * x[3] +
              ((word >> 16 & 15) - 8) * x[4] + ((word >> 20 & 15) - 8) * x[5] +
              ((word >> 24 & 15) - 8) * x[6] + ((word >> 28 & 15) - 8) * x[7]);
    }
    out[row] += sum;
  }
  model.weights += rows * cols / 8;
  model.scales += rows * cols / 32;
  __syncwarp();
}

// Normalises the residual with the next gains, and multiplies it by the next matrix.
__device__ void project(Model& model, const float* residual, float* out, int rows) {
  __shared__ float normalised[dim];
  const float value = residual[threadIdx.x];
  normalised[threadIdx.x] =
      value / sqrt(sum_of_lanes(value * value) / dim + 1e-5) * widened(model.gains[threadIdx.x]);
  model.gains += dim;
  __syncwarp();  // `out` may still be being read.
  for (int row = threadIdx.x; row < rows; row += threads) {
    out[row] = 0;
  }
  __syncwarp();
  add_product(model, normalised, out, rows, dim);
}

struct Cache {
  float keys[context][head_size];
  float values[context][head_size];
};

// Turns the queries and the key, keeps the key and the value, and replaces each query by its
// result.
__device__ void attend(float* qkv, Cache& cache, const float* turns, int step) {
  __shared__ float weights[context];
  const int pair = threadIdx.x * 2;
  for (float* head = qkv + pair; head < qkv + (heads + 1) * head_size; head += head_size) {
    const float a = head[0];
    head[0] = a * turns[pair] - head[1] * turns[pair + 1];
    head[1] = a * turns[pair + 1] + head[1] * turns[pair];
  }
  for (int col = pair; col < pair + 2; ++col) {
    cache.keys[step][col] = qkv[heads * head_size + col];
    cache.values[step][col] = qkv[(heads + 1) * head_size + col];
  }
  for (float* query = qkv; query < qkv + heads * head_size; query += head_size) {
    __syncwarp();
    float score = 0;
    for (int col = 0; threadIdx.x <= step && col < head_size; ++col) {
      score += query[col] * cache.keys[threadIdx.x][col];
    }
    const double weight = threadIdx.x <= step ? exp(score / 8.0) : 0;
    weights[threadIdx.x] = weight / sum_of_lanes(weight);
    __syncwarp();
    query[pair] = query[pair + 1] = 0;
    for (int token = 0; token <= step; ++token) {
      query[pair] += weights[token] * cache.values[token][pair];
      query[pair + 1] += weights[token] * cache.values[token][pair + 1];
    }
  }
  __syncwarp();
}

// Lane t has token t. Tokens outside the top four get no share.
__device__ int draw_token(const float* logits, float* draw, bool aims) {
  const float logit = logits[threadIdx.x];
  int higher = 0;
  for (int token = 0; token < vocab; ++token) {
    higher += logits[token] > logit;
  }
  const double weight = higher < 4 ? exp(double{logit}) : 0;
  const float share = weight / sum_of_lanes(weight);
  float before = 0;
  for (int token = 0; token < vocab; ++token) {
    const float other = __shfl_sync(0xffffffff, share, token);
    before += token < threadIdx.x ? other : 0;
  }
  const unsigned likely = __ballot_sync(0xffffffff, share > (aims ? 0.1f : 0.0f));
  const unsigned begun = likely & __ballot_sync(0xffffffff, before <= *draw);
  const int chosen = begun != 0 ? 31 - __clz(begun) : __ffs(likely) - 1;
  __syncwarp();
  if (aims && threadIdx.x == chosen) {
    *draw = before + share / 2;
  }
  return chosen;
}

// With no place for its outputs, this moves each draw to the middle of the token that it chose.
__global__ void write_text(Model start, float* draws, bf16* all_logits, int* tokens, int steps) {
  __shared__ Cache caches[layers];
  __shared__ float residual[dim];
  __shared__ float wide[(heads + 2) * head_size];
  int token = 0;
  for (int step = 0; step < steps; ++step) {
    Model model = start;
    residual[threadIdx.x] = widened(model.table[token * dim + threadIdx.x]) * sqrtf(dim);
    for (Cache& cache : caches) {
      project(model, residual, wide, (heads + 2) * head_size);
      attend(wide, cache, model.turns + step * head_size, step);
      add_product(model, wide, residual, dim, heads * head_size);
      project(model, residual, wide, 2 * hidden);
      for (int col = threadIdx.x; col < hidden; col += threads) {
        wide[col] *= wide[hidden + col] / (1 + expf(-wide[col]));
      }
      __syncwarp();
      add_product(model, wide, residual, dim, hidden);
    }
    project(model, residual, wide, vocab);
    token = draw_token(wide, &draws[step], tokens == nullptr);
    if (tokens != nullptr) {
      store(all_logits[step * vocab + threadIdx.x], wide[threadIdx.x]);
      tokens[step] = token;
    }
  }
}

template <typename Element, int count>
__device__ void fill(void* place, const Element (&values)[count]) {
  for (int index = threadIdx.x; index < count; index += blockDim.x) {
    static_cast<Element*>(place)[index] = values[index];
  }
}

__global__ void lay_out(bf16* table, bf16* gains, unsigned* weights, bf16* scales, float* turns,
                        int* page_table, int* numbers) {
  fill(table, trained_table);
  fill(gains, trained_gains);
  fill(weights, trained_weights);
  fill(scales, trained_scales);
  const int position = threadIdx.x / 32;
  const int pair = threadIdx.x % 32;
  sincosf(position * exp2f(-pair / 4.0f), &turns[2 * threadIdx.x + 1], &turns[2 * threadIdx.x]);
  if (threadIdx.x <= context) {
    numbers[threadIdx.x] = threadIdx.x;
  }
  if (threadIdx.x < 2) {
    page_table[threadIdx.x] = 1 - threadIdx.x;
  }
}

void prepare(bf16* table, bf16* gains, unsigned* weights, bf16* scales, float* turns,
             int* page_table, int* numbers, float* draws, bf16* logits, int* tokens, int steps) {
  lay_out<<<1, context * 32>>>(table, gains, weights, scales, turns, page_table, numbers);
  write_text<<<1, threads>>>({table, gains, weights, scales, turns}, draws, nullptr, nullptr,
                             steps);
}

void solve(const bf16* table, const bf16* gains, const unsigned* weights, const bf16* scales,
           const float* turns, const int* page_table, const int* numbers, const float* draws,
           bf16* logits, int* tokens, int steps) {
  write_text<<<1, threads>>>({table, gains, weights, scales, turns}, const_cast<float*>(draws),
                             logits, tokens, steps);
}
