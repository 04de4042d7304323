// The pull of all bodies on each, from tiles in shared memory.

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
  __shared__ float4 tile[threads_per_block];
  const float4 massless = {};

  // A thread past the last body still helps to load the tiles, so it must not return.
  const int body = blockIdx.x * threads_per_block + threadIdx.x;
  const float4 own = body < n ? bodies[body] : massless;
  float3 sum = {};

  for (int start = 0; start < n; start += threads_per_block) {
    // Bodies with no mass fill up the last tile, and pull nothing.
    const int source = start + threadIdx.x;
    tile[threadIdx.x] = source < n ? bodies[source] : massless;
    __syncthreads();  // Every thread reads the whole tile.

#pragma unroll 16
    for (int slot = 0; slot < threads_per_block; ++slot) {
      add_pull(own, tile[slot], softening * softening, sum);
    }
    __syncthreads();  // The next iteration overwrites it.
  }

  if (body < n) {
    acceleration[3 * body] = sum.x;
    acceleration[3 * body + 1] = sum.y;
    acceleration[3 * body + 2] = sum.z;
  }
}

void solve(const float* bodies, float* acceleration, int n, float softening) {
  const int blocks = (n + threads_per_block - 1) / threads_per_block;
  attract<<<blocks, threads_per_block>>>(reinterpret_cast<const float4*>(bodies), acceleration, n,
                                         softening);
}
