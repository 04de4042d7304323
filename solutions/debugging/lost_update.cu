// Add each token's gradient to its word's row, which other tokens may share.

// A block takes one token, and its threads take the columns.
__global__ void add_gradients(const int* words, const float* gradients, float* table, int width) {
  const float* gradient = gradients + blockIdx.x * width;
  float* row = table + words[blockIdx.x] * width;
  for (int col = threadIdx.x; col < width; col += blockDim.x) {
    atomicAdd(&row[col], gradient[col]);  // Two tokens may be the same word.
  }
}

// `words` holds a row of `table` for each token. `gradients` is tokens x width, and `table` is
// vocabulary x width.
void solve(const int* words, const float* gradients, float* table, int tokens, int vocabulary,
           int width) {
  add_gradients<<<tokens, 64>>>(words, gradients, table, width);
}
