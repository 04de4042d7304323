// The reference for looking up keys. Each key is made from its index, in a way that can be undone,
// so the reference needs no table.

constexpr unsigned low_25_bits = (1u << 25) - 1;
constexpr unsigned first_factor = 0x85ebca6bu;
constexpr unsigned second_factor = 0xc2b2ae35u;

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

// Keys are multiples of 64, like addresses, and the first is 0. They do not depend on the seed, so
// neither does whether a search runs into the end of a table.
__device__ unsigned key_of(unsigned index) {
  return 64 * scramble(index, first_factor, second_factor);
}

// The even queries ask for every key once, from the last, as far as they reach. Of the others, half
// ask for a key that is absent, and half for a random one that is there.
__global__ void make_keys(unsigned* keys, unsigned* queries, int n, int m) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index < n) {
    keys[index] = key_of(index);
  }
  if (index < m) {
    const bool is_in_turn = index % 2 == 0 && index / 2 < n;
    const unsigned other = index % 4 < 2 ? n + index : queries[index] % n;
    queries[index] = key_of(is_in_turn ? n - 1 - index / 2 : other);
  }
}

__global__ void reference(const int* values, const unsigned* queries, int* found, int n, int m) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index < m) {
    const unsigned place =
        scramble(queries[index] / 64, inverse_of(second_factor), inverse_of(first_factor));
    found[index] = place < n ? values[place] : -1;
  }
}

void prepare(unsigned* keys, int* values, unsigned* queries, int* found, int n, int m) {
  make_keys<<<(max(n, m) + 255) / 256, 256>>>(keys, queries, n, m);
}

void solve(const unsigned* keys, const int* values, const unsigned* queries, int* found, int n,
           int m) {
  reference<<<(m + 255) / 256, 256>>>(values, queries, found, n, m);
}
