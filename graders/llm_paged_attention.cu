// The reference for decode attention over a paged cache: one block for each query head.
#include "llm_numbers.cuh"

// Where most_pages is a multiple of 8, every sequence ends in its last page, so that the timed case
// moves the bytes that its grader counts. Elsewhere the first does, the second has one token, the
// third ends with a full page, and the rest are of any length. Pages are scattered over the pool.
__global__ void lay_out(int* page_table, int* lengths, int batch, int most_pages) {
  const int sequence = blockIdx.x;
  const int room = most_pages * 16;
  const int drawn = lengths[sequence];
  const int length = most_pages % 8 == 0 || sequence == 0 ? room - 1 - drawn % 15
                     : sequence == 1                      ? 1
                     : sequence == 2                      ? 16 + drawn % most_pages * 16
                                                          : 1 + drawn % room;
  const size_t pages = size_t{1} * batch * most_pages;
  for (int page = threadIdx.x; page < most_pages; page += 32) {
    const size_t place = size_t{1} * sequence * most_pages + page;
    // Multiplying by a prime that is larger than the pool is a permutation of it.
    page_table[place] = page * 16 < length ? (place * 1000000007 + 1) % pages : -1;
  }
  __syncwarp();
  if (threadIdx.x == 0) {
    lengths[sequence] = length;
  }
}

// The unused end of a last page holds NaN, as memory that was never written may. One head of each
// four gives its last key a score of about 120, which overflows a plain exponential. Another gives
// it about -120, which vanishes even where it is the only key.
__global__ void plant(bf16* queries, bf16* keys, bf16* values, const int* page_table,
                      const int* lengths, int kv_heads, int most_pages) {
  const int sequence = blockIdx.x;
  const int last = lengths[sequence] - 1;
  const size_t page = page_table[sequence * most_pages + last / 16];
  const size_t start = (page * kv_heads + blockIdx.y) * 16 * 64;
  for (int slot = last % 16 + 1; slot < 16; ++slot) {
    keys[start + slot * 64 + threadIdx.x] = __ushort_as_bfloat16(0x7fc0);
    values[start + slot * 64 + threadIdx.x] = __ushort_as_bfloat16(0x7fc0);
  }
  if (threadIdx.x < 4) {
    const size_t head = (size_t{1} * sequence * kv_heads + blockIdx.y) * 4 + threadIdx.x;
    store(queries[head * 64], threadIdx.x == 1 ? 1.0f : threadIdx.x == 2 ? -1.0f : 0.0f);
  }
  if (threadIdx.x == 0) {
    store(keys[start + last % 16 * 64], 960.0f);
  }
}

__global__ void reference(const bf16* queries, const bf16* keys, const bf16* values,
                          const int* page_table, const int* lengths, bf16* out, int kv_heads,
                          int most_pages) {
  __shared__ double weights[64];
  __shared__ size_t starts[64];
  const int sequence = blockIdx.x;
  const int length = lengths[sequence];
  const size_t head_start = (size_t{1} * sequence * kv_heads * 4 + blockIdx.y) * 64;

  // A double holds the exponential of any of these scores, so no maximum is needed.
  double sum = 0;
  double total = 0;
  for (int first = 0; first < length; first += 64) {
    const int count = min(64, length - first);
    if (const int token = first + threadIdx.x; token < length) {
      const size_t page = page_table[sequence * most_pages + token / 16];
      const size_t start = ((page * kv_heads + blockIdx.y / 4) * 16 + token % 16) * 64;
      starts[threadIdx.x] = start;
      weights[threadIdx.x] = exp(dot(queries + head_start, keys + start, 64) / 8);
    }
    __syncthreads();
    for (int token = 0; token < count; ++token) {
      total += weights[token];
      sum += weights[token] * widened(values[starts[token] + threadIdx.x]);
    }
    __syncthreads();
  }
  store(out[head_start + threadIdx.x], sum / total);
}

void prepare(bf16* queries, bf16* keys, bf16* values, int* page_table, int* lengths, bf16* out,
             int batch, int kv_heads, int most_pages) {
  lay_out<<<batch, 32>>>(page_table, lengths, batch, most_pages);
  plant<<<dim3(batch, kv_heads), 64>>>(queries, keys, values, page_table, lengths, kv_heads,
                                       most_pages);
}

void solve(const bf16* queries, const bf16* keys, const bf16* values, const int* page_table,
           const int* lengths, bf16* out, int batch, int kv_heads, int most_pages) {
  reference<<<dim3(batch, kv_heads * 4), 64>>>(queries, keys, values, page_table, lengths, out,
                                               kv_heads, most_pages);
}
