// The reference for looking up keys. Each key is made from its index, in a way that can be undone,
// so the reference needs no table.

constexpr unsigned low_25_bits = (1u << 25) - 1;

// The number that undoes a multiplication by an odd one. Each turn doubles its right bits.
__device__ unsigned inverse_of(unsigned odd) {
  unsigned inverse = odd;
  for (int turn = 0; turn < 4; ++turn) {
    inverse *= 2 - odd * inverse;
  }
  return inverse;
}

// One to one on 25 bits. A second shift by 13 undoes the first.
__device__ unsigned scramble(unsigned bits, unsigned first, unsigned second) {
  bits = bits * first & low_25_bits;
  return (bits ^ bits >> 13) * second & low_25_bits;
}

// Keys are multiples of 64, like addresses, and the first is 0. `values[0]` serves as the seed.
__device__ unsigned key_of(unsigned index, const int* values) {
  return 64 * scramble(index, 0x85ebca6bu, values[0] | 1);
}

// The queries ask for every key once, as far as they reach, and the first for the last key. Of the
// others, half are absent.
__global__ void make_keys(unsigned* keys, const int* values, unsigned* queries, int n, int m) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index < n) {
    keys[index] = key_of(index, values);
  }
  if (index < m) {
    const bool is_in_turn = index % 2 == 0 && index / 2 < n;
    queries[index] = key_of(is_in_turn ? n - 1 - index / 2 : queries[index] % (2 * n), values);
  }
}

__global__ void reference(const int* values, const unsigned* queries, int* found, int n, int m) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index < m) {
    const unsigned place =
        scramble(queries[index] / 64, inverse_of(values[0] | 1), inverse_of(0x85ebca6bu));
    found[index] = place < n ? values[place] : -1;
  }
}

void prepare(unsigned* keys, int* values, unsigned* queries, int* found, int n, int m) {
  make_keys<<<(max(n, m) + 255) / 256, 256>>>(keys, values, queries, n, m);
}

void solve(const unsigned* keys, const int* values, const unsigned* queries, int* found, int n,
           int m) {
  reference<<<(m + 255) / 256, 256>>>(values, queries, found, n, m);
}
