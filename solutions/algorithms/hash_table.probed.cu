// Build a hash table with linear probing, in which a key's low bits are its home.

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
  const unsigned key = keys[index];
  const Slot entry = static_cast<Slot>(key) << 32 | static_cast<unsigned>(values[index]);
  unsigned place = home_of(key, capacity);
  while (atomicCAS(&table[place], empty, entry) != empty) {
    place = (place + 1) & (capacity - 1);
  }
}

__global__ void look_up(const Slot* table, const unsigned* queries, int* found, unsigned capacity,
                        int m) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index >= m) {
    return;
  }
  const unsigned key = queries[index];
  unsigned place = home_of(key, capacity);
  Slot slot = table[place];
  while (slot != empty && slot >> 32 != key) {
    place = (place + 1) & (capacity - 1);
    slot = table[place];
  }
  found[index] = static_cast<int>(slot);  // The lower half of an empty slot reads as -1.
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
