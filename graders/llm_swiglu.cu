// The reference for SwiGLU: one thread for each element of the output.
#include "llm_numbers.cuh"

// A float cannot hold e^100, so x * e^x / (1 + e^x) gives a NaN at the first of these.
__global__ void plant_large_gates(bf16* in) {
  store(in[1], 100.0f);
  store(in[6], -100.0f);
}

__global__ void reference(const bf16* in, bf16* out, size_t rows, size_t hidden) {
  const size_t index = thread_index();
  if (index < rows * hidden) {
    const size_t place = index + index / hidden * hidden;
    const double gate = widened(in[place]);
    store(out[index], gate / (1 + exp(-gate)) * widened(in[place + hidden]));
  }
}

void prepare(bf16* in, bf16* out, int rows, int hidden) {
  plant_large_gates<<<1, 1>>>(in);
}

void solve(const bf16* in, bf16* out, int rows, int hidden) {
  reference<<<blocks_for(size_t{1} * rows * hidden), 128>>>(in, out, rows, hidden);
}
