// Find the lowest of n prices, with all 32 lanes present at every shuffle.

#include <climits>

__global__ void start(int* lowest) {
  *lowest = INT_MAX;
}

__global__ void find_lowest(const int* prices, int* lowest, int n) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  // A lane past the end stays, with a value that can never win.
  int price = index < n ? prices[index] : INT_MAX;
  for (int distance = 16; distance > 0; distance /= 2) {
    price = min(price, __shfl_down_sync(0xffffffff, price, distance));
  }
  if (threadIdx.x % 32 == 0) {
    atomicMin(lowest, price);
  }
}

// `prices` points to n ints in the GPU's memory, and `lowest` to one.
void solve(const int* prices, int* lowest, int n) {
  start<<<1, 1>>>(lowest);
  find_lowest<<<(n + 255) / 256, 256>>>(prices, lowest, n);
}
