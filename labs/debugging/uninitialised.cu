// Find what share of the samples has each label. It has one bug. The lesson is in uninitialised.md.

__global__ void count_labels(const int* labels, int* counts, int n) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index < n) {
    atomicAdd(&counts[labels[index]], 1);
  }
}

__global__ void divide(const int* counts, float* shares, int n, int classes) {
  const int label = blockIdx.x * blockDim.x + threadIdx.x;
  if (label < classes) {
    shares[label] = static_cast<float>(counts[label]) / n;
  }
}

// `labels` points to n ints from 0 to classes - 1, and `shares` to a float for each class.
void solve(const int* labels, float* shares, int n, int classes) {
  int* counts = nullptr;
  cudaMalloc(&counts, classes * sizeof(int));
  cudaMemset(counts, 0, classes);
  count_labels<<<(n + 255) / 256, 256>>>(labels, counts, n);
  divide<<<(classes + 255) / 256, 256>>>(counts, shares, n, classes);
  cudaFree(counts);
}
