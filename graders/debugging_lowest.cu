// The reference for a minimum: one thread.

// The minimum is never left to chance: n % 4 puts it last, first, or a third or two thirds along.
__global__ void plant_lowest(int* prices, int n) {
  const int places[] = {n - 1, 0, n / 3, 2 * n / 3};
  int& price = prices[places[n % 4]];
  price = 1 + price % 999;
}

__global__ void reference(const int* prices, int* lowest, int n) {
  int best = prices[0];
  for (int index = 1; index < n; ++index) {
    best = min(best, prices[index]);
  }
  *lowest = best;
}

void prepare(int* prices, int* lowest, int n) {
  plant_lowest<<<1, 1>>>(prices, n);
}

void solve(const int* prices, int* lowest, int n) {
  reference<<<1, 1>>>(prices, lowest, n);
}
