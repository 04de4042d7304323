// The reference for the share of each label: a thread for each class counts its own.

__global__ void fold_labels(int* labels, int n, int classes) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index < n) {
    labels[index] %= classes;
  }
}

__global__ void reference(const int* labels, float* shares, int n) {
  int count = 0;
  for (int index = 0; index < n; ++index) {
    count += labels[index] == blockIdx.x;
  }
  shares[blockIdx.x] = static_cast<float>(static_cast<double>(count) / n);
}

void prepare(int* labels, float* shares, int n, int classes) {
  fold_labels<<<(n + 255) / 256, 256>>>(labels, n, classes);
}

void solve(const int* labels, float* shares, int n, int classes) {
  reference<<<classes, 1>>>(labels, shares, n);
}
