// The reference for attention: one thread for each query, in double.

constexpr int width = 32;

// With the first element of every key near 5, one query in four has scores near 106, and one has
// them near -106. A float holds the exponential of neither. For an odd n, the second head's
// last key scores near 0 instead, and overflows if the maximum misses it.
__global__ void shift_scores(float* Q, float* K, int tokens, int n) {
  const int token = blockIdx.x * blockDim.x + threadIdx.x;
  if (token < tokens) {
    const bool stands_out = n % 2 == 1 && token == 2 * n - 1;
    K[token * width] = (stands_out ? 0.0f : 5.0f) + 0.125f * K[token * width];
    if (token % 2 == 1) {
      Q[token * width] = token % 4 == 1 ? 120.0f : -120.0f;
    }
  }
}

__global__ void reference(const float* Q, const float* K, const float* V, float* out, int tokens,
                          int n) {
  const int token = blockIdx.x * blockDim.x + threadIdx.x;
  if (token >= tokens) {
    return;
  }
  // A double holds the exponential of any of these scores, so no maximum is needed.
  const float* query = Q + token * width;
  double sums[width] = {};
  double total = 0;
  const int first = token / n * n;
  for (int other = first; other < first + n; ++other) {
    const float* key = K + other * width;
    const float* value = V + other * width;
    double score = 0;
    for (int place = 0; place < width; ++place) {
      score += double{query[place]} * key[place];
    }
    const double weight = exp(score / sqrt(double{width}));
    total += weight;
    for (int place = 0; place < width; ++place) {
      sums[place] += weight * value[place];
    }
  }
  for (int place = 0; place < width; ++place) {
    out[token * width + place] = static_cast<float>(sums[place] / total);
  }
}

void prepare(float* Q, float* K, float* V, float* out, int heads, int n) {
  shift_scores<<<(heads * n + 127) / 128, 128>>>(Q, K, heads * n, n);
}

void solve(const float* Q, const float* K, const float* V, float* out, int heads, int n) {
  reference<<<(heads * n + 127) / 128, 128>>>(Q, K, V, out, heads * n, n);
}
