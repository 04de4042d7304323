// The pull of all bodies on each, with a thread for each body that is pulled.

constexpr int threads_per_block = 128;

// Adds the pull of `other`, whose mass is in w, to `sum`. A body pulls itself by exactly 0.
__device__ void add_pull(float4 own, float4 other, float softening_squared, float3& sum) {
  const float dx = other.x - own.x;
  const float dy = other.y - own.y;
  const float dz = other.z - own.z;
  const float inverse = rsqrtf(softening_squared + dx * dx + dy * dy + dz * dz);
  const float scale = other.w * inverse * inverse * inverse;
  sum.x += scale * dx;
  sum.y += scale * dy;
  sum.z += scale * dz;
}

__global__ void attract(const float4* bodies, float* acceleration, int n, float softening) {
  const int body = blockIdx.x * blockDim.x + threadIdx.x;
  if (body >= n) {
    return;
  }

  // In each iteration, all the lanes of a warp load the same body.
  const float4 own = bodies[body];
  float3 sum = {};
  for (int source = 0; source < n; ++source) {
    add_pull(own, bodies[source], softening * softening, sum);
  }

  acceleration[3 * body] = sum.x;
  acceleration[3 * body + 1] = sum.y;
  acceleration[3 * body + 2] = sum.z;
}

void solve(const float* bodies, float* acceleration, int n, float softening) {
  const int blocks = (n + threads_per_block - 1) / threads_per_block;
  attract<<<blocks, threads_per_block>>>(reinterpret_cast<const float4*>(bodies), acceleration, n,
                                         softening);
}
