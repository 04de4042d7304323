// Decode attention with one block for each head of keys and values, however long the sequence. The
// lesson is in split_decode.md.
#include <float.h>

#include "packs.cuh"
#include "reductions.cuh"

constexpr int head_size = 64;
constexpr int page_size = 16;          // Tokens.
constexpr int group_size = 4;          // The query heads that share a head of keys and values.
constexpr float score_scale = 0.125f;  // 1 / sqrt(head_size)
constexpr int warps_per_block = 2;     // tune: 1, 2, 4

// Eight lanes are a team, which holds one key: a pack each. So a warp takes four keys at a step.
constexpr int team_size = head_size / pack_size;
constexpr int teams_per_warp = 32 / team_size;
constexpr int steps_per_page = page_size / teams_per_warp;

// A pack of one query head's attention over some tokens, with weights of exp(score - highest).
struct Partial {
  float highest = -FLT_MAX;
  float total = 0.0f;
  Pack sums = {};

  __device__ void raise_to(float score) {
    const float shrink = __expf(highest - fmaxf(highest, score));
    highest = fmaxf(highest, score);
    total *= shrink;
    for (float& sum : sums.at) {
      sum *= shrink;
    }
  }

  // Adds tokens whose weights and weighted values, relative to `score`, add up to these.
  __device__ void add(float score, float weights, const Pack& values) {
    const float factor = __expf(score - highest);
    total += factor * weights;
#pragma unroll
    for (int i = 0; i < pack_size; ++i) {
      sums.at[i] += factor * values.at[i];
    }
  }

  __device__ void merge(const Partial& other) {
    raise_to(other.highest);
    add(other.highest, other.total, other.sums);
  }

  __device__ void store_mean(bf16* first) const {
    Pack means = sums;
    for (float& mean : means.at) {
      mean /= total;
    }
    store_pack(first, means);
  }
};

// Adds this team's tokens of a page, of which `used` slots hold a token, to all four heads.
__device__ void add_page(Partial (&partials)[group_size], const Pack (&queries)[group_size],
                         const bf16* __restrict__ keys, const bf16* __restrict__ values, int used) {
  const int lane = threadIdx.x % 32;
  uint4 key_bits[steps_per_page];
  uint4 value_bits[steps_per_page];
  bool is_used[steps_per_page];
#pragma unroll
  for (int step = 0; step < steps_per_page; ++step) {
    // An unused slot may hold a NaN, which a weight of 0 would not remove.
    is_used[step] = step * teams_per_warp + lane / team_size < used;
    key_bits[step] = is_used[step] ? load_bits(&keys[(step * 32 + lane) * pack_size]) : uint4{};
    value_bits[step] = is_used[step] ? load_bits(&values[(step * 32 + lane) * pack_size]) : uint4{};
  }

#pragma unroll
  for (int head = 0; head < group_size; ++head) {
    float scores[steps_per_page];
    float highest = -FLT_MAX;
#pragma unroll
    for (int step = 0; step < steps_per_page; ++step) {
      const Pack key = widen(key_bits[step]);
      float dot = 0.0f;
#pragma unroll
      for (int i = 0; i < pack_size; ++i) {
        dot += queries[head].at[i] * key.at[i];
      }
      dot = warp_sum(dot, team_size);
      scores[step] = is_used[step] ? dot * score_scale : -INFINITY;
      highest = fmaxf(highest, scores[step]);
    }
    partials[head].raise_to(highest);
#pragma unroll
    for (int step = 0; step < steps_per_page; ++step) {
      partials[head].add(scores[step], 1.0f, widen(value_bits[step]));
    }
  }
}

// The block attends to the tokens from first_token, where a page starts, up to end_token. Thread t
// of the first warp gets pack t of the four heads' results. `keys` and `values` point at this
// head's part of page 0, and `pages` at this sequence's row of the page table.
__device__ Partial attend_to(int first_token, int end_token, const bf16* queries, const bf16* keys,
                             const bf16* values, const int* pages, int kv_heads) {
  const int member = threadIdx.x % team_size;
  Pack query_packs[group_size];
#pragma unroll
  for (int head = 0; head < group_size; ++head) {
    query_packs[head] = load_pack(&queries[head * head_size + member * pack_size]);
  }

  Partial partials[group_size];
  for (int token = first_token + threadIdx.x / 32 * page_size; token < end_token;
       token += warps_per_block * page_size) {
    const size_t start =
        static_cast<size_t>(pages[token / page_size]) * kv_heads * page_size * head_size;
    add_page(partials, query_packs, keys + start, values + start, end_token - token);
  }

  // Shared memory cannot hold a type with initialisers, so the teams' results lie in plain arrays.
  constexpr int teams = warps_per_block * teams_per_warp;
  __shared__ float2 weights[teams][32];
  __shared__ Pack sums[teams][32];
#pragma unroll
  for (int head = 0; head < group_size; ++head) {
    const int team = threadIdx.x / team_size;
    weights[team][head * team_size + member] = {partials[head].highest, partials[head].total};
    sums[team][head * team_size + member] = partials[head].sums;
  }
  __syncthreads();  // The first warp reads them all.
  Partial result;
  if (threadIdx.x < 32) {
    for (int team = 0; team < teams; ++team) {
      const float2 weight = weights[team][threadIdx.x];
      result.merge({weight.x, weight.y, sums[team][threadIdx.x]});
    }
  }
  return result;
}

__global__ void attend(const bf16* queries, const bf16* keys, const bf16* values,
                       const int* page_table, const int* lengths, bf16* out, int kv_heads,
                       int most_pages) {
  const int sequence = blockIdx.x / kv_heads;
  const int in_page = blockIdx.x % kv_heads * page_size * head_size;
  const int group_start = blockIdx.x * group_size * head_size;
  const Partial result = attend_to(0, lengths[sequence], queries + group_start, keys + in_page,
                                   values + in_page, page_table + sequence * most_pages, kv_heads);
  if (threadIdx.x < 32) {
    result.store_mean(&out[group_start + threadIdx.x * pack_size]);
  }
}

// `queries` and `out` are batch x (4 * kv_heads) x 64. `keys` and `values` are pages x kv_heads x
// 16 x 64, and `page_table` is batch x most_pages. Every length is at least 1.
void solve(const bf16* queries, const bf16* keys, const bf16* values, const int* page_table,
           const int* lengths, bf16* out, int batch, int kv_heads, int most_pages) {
  // TODO: A block for each piece of a sequence, and a second kernel that merges their results.
  attend<<<batch * kv_heads, warps_per_block * 32>>>(queries, keys, values, page_table, lengths,
                                                     out, kv_heads, most_pages);
}
