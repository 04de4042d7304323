// The reference for a sum of ints: one thread.

__global__ void reference(const int* in, int* out, int n) {
  int sum = 0;
  for (int index = 0; index < n; ++index) {
    sum += in[index];
  }
  *out = sum;
}

void solve(const int* in, int* out, int n) {
  reference<<<1, 1>>>(in, out, n);
}
