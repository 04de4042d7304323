// Attention for one new token of each sequence. The lesson is in paged_attention.md.
#include <float.h>

#include "packs.cuh"
#include "reductions.cuh"

constexpr int head_size = 64;
constexpr int page_size = 16;          // Tokens.
constexpr int group_size = 4;          // The query heads that share a head of keys and values.
constexpr float score_scale = 0.125f;  // 1 / sqrt(head_size)

__device__ float2 load_pair(const bf16* first) {
  return __bfloat1622float2(*reinterpret_cast<const __nv_bfloat162*>(first));
}

__global__ void attend(const bf16* queries, const bf16* keys, const bf16* values,
                       const int* page_table, const int* lengths, bf16* out, int kv_heads,
                       int most_pages) {
  // A warp has one query head, and a lane two of its elements.
  const int sequence = blockIdx.x;
  const int kv_head = blockIdx.y;
  const int head = (sequence * kv_heads + kv_head) * group_size + threadIdx.x / 32;
  const int col = threadIdx.x % 32 * 2;
  const float2 query = load_pair(&queries[head * head_size + col]);

  // Over the tokens so far, with weights of exp(score - highest).
  float highest = -FLT_MAX;
  float total = 0.0f;
  float2 sums = {};
  const int length = lengths[sequence];
  for (int token = 0; token < length; ++token) {
    // TODO: Find this token's key and value through the page table.

    // TODO: Find its score, and bring highest, total and sums up to date.
  }
  reinterpret_cast<unsigned&>(out[head * head_size + col]) =
      rounded_pair(sums.x / total, sums.y / total);
}

// `queries` and `out` are batch x (4 * kv_heads) x 64. `keys` and `values` are pages x kv_heads x
// 16 x 64, and `page_table` is batch x most_pages. Every length is at least 1.
void solve(const bf16* queries, const bf16* keys, const bf16* values, const int* page_table,
           const int* lengths, bf16* out, int batch, int kv_heads, int most_pages) {
  attend<<<dim3(batch, kv_heads), group_size * 32>>>(queries, keys, values, page_table, lengths,
                                                     out, kv_heads, most_pages);
}
