// The reference for causal attention: one block for each query, in double.
#include "llm_numbers.cuh"

constexpr int head_size = 128;

// The first element of every key is 16, which gives one query in eight scores near 113 and one
// scores near -113. A float holds the exponential of neither. In odd heads, key 70 scores twice
// that, so it overflows if the maximum misses it, and swamps the queries before it if it is not
// masked.
__global__ void shift_scores(bf16* Q, bf16* K, int n) {
  const size_t token = thread_index();
  const bool stands_out = token / n % 2 == 1 && token % n == 70;
  store(K[token * head_size], stands_out ? 32.0f : 16.0f);
  store(Q[token * head_size], token % 8 == 1 ? 80.0f : token % 8 == 6 ? -80.0f : 0.0f);
}

__global__ void reference(const bf16* Q, const bf16* K, const bf16* V, bf16* out, int n) {
  __shared__ double weights[32];
  const size_t head_start = size_t{blockIdx.y} * n * head_size;
  const size_t query_start = head_start + blockIdx.x * head_size;
  const int seen = blockIdx.x + 1;

  // A double holds the exponential of any of these scores, so no maximum is needed.
  double total = 0;
  double sum0 = 0;
  double sum1 = 0;
  double sum2 = 0;
  double sum3 = 0;
  for (int first = 0; first < seen; first += 32) {
    const int count = min(32, seen - first);
    const size_t start = head_start + first * head_size;
    if (threadIdx.x < count) {
      const double score = dot(Q + query_start, K + start + threadIdx.x * head_size, head_size);
      weights[threadIdx.x] = exp(score * 0.088388347648318447);  // 1 / sqrt(128)
      total += weights[threadIdx.x];
    }
    __syncwarp();
    const uint2* four = reinterpret_cast<const uint2*>(V + start) + threadIdx.x;
    for (int key = 0; key < count; ++key, four += head_size / 4) {
      const double weight = weights[key];
      const uint2 bits = *four;
      sum0 += weight * __uint_as_float(bits.x << 16);
      sum1 += weight * __uint_as_float(bits.x & 0xffff0000);
      sum2 += weight * __uint_as_float(bits.y << 16);
      sum3 += weight * __uint_as_float(bits.y & 0xffff0000);
    }
    __syncwarp();
  }
  total = sum_of_lanes(total);
  out += query_start + threadIdx.x * 4;
  store(out[0], sum0 / total);
  store(out[1], sum1 / total);
  store(out[2], sum2 / total);
  store(out[3], sum3 / total);
}

void prepare(bf16* Q, bf16* K, bf16* V, bf16* out, int heads, int n) {
  shift_scores<<<heads * n / 128, 128>>>(Q, K, n);
}

void solve(const bf16* Q, const bf16* K, const bf16* V, bf16* out, int heads, int n) {
  reference<<<dim3(n, heads), 32>>>(Q, K, V, out, n);
}
