// Mix two tracks, each prepared in its own stream. It has one bug. The lesson is in
// stream_order.md.

__global__ void clip(const float* in, float* out, int n) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index < n) {
    out[index] = fminf(fmaxf(in[index], -0.5f), 0.5f);
  }
}

__global__ void add_to(float* out, const float* in, int n) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index < n) {
    out[index] += in[index];
  }
}

// `voice`, `music` and `out` each point to n floats in the GPU's memory.
void solve(const float* voice, const float* music, float* out, int n) {
  float* clipped = nullptr;
  cudaMalloc(&clipped, n * sizeof(float));
  cudaStream_t first;
  cudaStream_t second;
  cudaStreamCreate(&first);
  cudaStreamCreate(&second);
  cudaEvent_t music_ready;
  cudaEventCreateWithFlags(&music_ready, cudaEventDisableTiming);

  const int blocks = (n + 255) / 256;
  clip<<<blocks, 256, 0, first>>>(voice, out, n);
  cudaEventRecord(music_ready, second);
  clip<<<blocks, 256, 0, second>>>(music, clipped, n);
  cudaStreamWaitEvent(first, music_ready);
  add_to<<<blocks, 256, 0, first>>>(out, clipped, n);

  cudaStreamSynchronize(first);
  cudaEventDestroy(music_ready);
  cudaStreamDestroy(first);
  cudaStreamDestroy(second);
  cudaFree(clipped);
}
