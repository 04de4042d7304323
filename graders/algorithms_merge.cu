// The reference for a merge: each thread bisects for the start of 32 outputs, and walks from there.
#include <climits>

// Turns random numbers under 1024 into a rising curve from `lowest`, with many equal values. A bent
// curve starts flatter and ends steeper, so that the two arrays do not simply take turns.
__global__ void make_sorted(int* values, int size, int lowest, int span, bool is_bent,
                            bool ends_high) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index < size) {
    const double share = (index + values[index] / 1024.0) / size;
    const int value = lowest + static_cast<int>(span * (is_bent ? share * share : share));
    values[index] = ends_high && index >= size - 2 ? INT_MAX : value;
  }
}

__global__ void reference(const int* a, const int* b, int* out, int n, int m) {
  const int first = 32 * (blockIdx.x * blockDim.x + threadIdx.x);
  int i = max(0, first - m);
  for (int high = min(first, n); i < high;) {
    const int middle = (i + high) / 2;
    const bool is_taken = a[middle] <= b[first - 1 - middle];
    i = is_taken ? middle + 1 : i;
    high = is_taken ? high : middle;
  }
  for (int place = first; place < min(first + 32, n + m); ++place) {
    const int j = place - i;
    const bool from_a = j == m || (i < n && a[i] <= b[j]);
    out[place] = from_a ? a[i] : b[j];
    i += from_a;
  }
}

void prepare(int* a, int* b, int* out, int n, int m) {
  const int span = (n + m) / 2;
  const int shift = n % 4 == 1 ? -span : n % 4 == 2 ? span : 0;
  make_sorted<<<(n + 255) / 256, 256>>>(a, n, -span / 2, span, false, n % 4 == 3);
  make_sorted<<<(m + 255) / 256, 256>>>(b, m, shift - span / 2, span, true, n % 4 == 3);
}

void solve(const int* a, const int* b, int* out, int n, int m) {
  reference<<<(n + m + 1023) / 1024, 32>>>(a, b, out, n, m);
}
