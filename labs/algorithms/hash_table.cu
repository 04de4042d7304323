// Build a hash table, and look keys up in it. The lesson is in hash_table.md.

// A key in the upper half and its value in the lower, so that one atomic stores both.
using Slot = unsigned long long;
constexpr Slot empty = ~0ull;  // No key has all its bits set.

// Where the search for a key starts. `capacity` is a power of two.
__device__ unsigned home_of(unsigned key, unsigned capacity) {
  return key & (capacity - 1);
}

__global__ void insert(const unsigned* keys, const int* values, Slot* table, unsigned capacity,
                       int n) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index >= n) {
    return;
  }
  // TODO: Claim the first empty slot from the key's home on.
}

__global__ void look_up(const Slot* table, const unsigned* queries, int* found, unsigned capacity,
                        int m) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index >= m) {
    return;
  }
  found[index] = -1;  // TODO
}

// `keys` and `values` point to n pairs, with no key twice. `queries` and `found` each point to m.
void solve(const unsigned* keys, const int* values, const unsigned* queries, int* found, int n,
           int m) {
  unsigned capacity = 2;
  while (capacity < 2 * n) {
    capacity *= 2;
  }
  Slot* table = nullptr;
  cudaMalloc(&table, capacity * sizeof(Slot));
  cudaMemset(table, 0xff, capacity * sizeof(Slot));
  insert<<<(n + 255) / 256, 256>>>(keys, values, table, capacity, n);
  look_up<<<(m + 255) / 256, 256>>>(table, queries, found, capacity, m);
  cudaFree(table);
}
