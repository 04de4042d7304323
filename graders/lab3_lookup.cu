// The reference for looking codes up in a table: one thread for each code.

constexpr int table_size = 8192;

// Random codes miss some entries, and so might miss the one that a kernel failed to copy. An odd
// step visits them all.
__global__ void use_every_entry(int* codes) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  codes[index] = index * 2731 % table_size;
}

__global__ void reference(const float* table, const int* codes, float* out, int n) {
  const size_t index = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (index < n) {
    out[index] = table[codes[index]];
  }
}

// The round and timed cases stay random, since their bank conflicts are part of the lesson.
void prepare(float* table, int* codes, float* out, int n) {
  if (n > table_size && n % table_size != 0) {
    use_every_entry<<<table_size / 256, 256>>>(codes);
  }
}

void solve(const float* table, const int* codes, float* out, int n) {
  reference<<<(n + 255) / 256, 256>>>(table, codes, out, n);
}
