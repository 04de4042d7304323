// The reference for counting positive elements.

__global__ void plant_edge_values(float* in, int n) {
  if (n > 1) {
    in[1] = 0;
  }
  in[0] = 0.25f;
  in[n - 1] = 0.5f;
}

__global__ void shift(float* in, float amount, int n) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index < n) {
    in[index] += amount;
  }
}

// By n % 16: all are positive, none is, or they are mixed.
void prepare(float* in, int* count, int n) {
  if (n % 16 == 2 || n % 16 == 6) {
    shift<<<(n + 255) / 256, 256>>>(in, n % 16 == 2 ? 2.0f : -2.0f, n);
  } else {
    plant_edge_values<<<1, 1>>>(in, n);
  }
}

__global__ void reference(const float* in, int* count, int n) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index < n && in[index] > 0) {
    atomicAdd(count, 1);
  }
}

void solve(const float* in, int* count, int n) {
  cudaMemset(count, 0, sizeof(int));
  reference<<<(n + 255) / 256, 256>>>(in, count, n);
}
