// The reference for the sums of segments: each thread finds the segment of its first value, and
// walks along 32 values from there.

// One segment, a third of the way along, holds an eighth of the values. The others start at a
// random point of their even share, and of every 16 one is empty.
__global__ void place_segments(int* starts, int n, int segments) {
  const int segment = blockIdx.x * blockDim.x + threadIdx.x;
  if (segment > segments) {
    return;
  }
  const bool is_moved = segment % 16 == 5 || segment % 16 == 6;
  const long long point =
      is_moved ? (segment - segment % 16 + 6) * 1024LL : segment * 1024LL + starts[segment];
  const int start =
      point * (n - n / 8) / (segments * 1024LL) + (segment > segments / 3 ? n / 8 : 0);
  starts[segment] = segment == 0 ? 0 : segment == segments ? n : start;
}

__global__ void reference(const int* values, const int* starts, int* sums, int n, int segments) {
  const int first = 32 * (blockIdx.x * blockDim.x + threadIdx.x);
  const int end = min(first + 32, n);
  int segment = 0;
  for (int stride = 1 << (31 - __clz(segments)); stride > 0; stride /= 2) {
    if (segment + stride < segments && starts[segment + stride] <= first) {
      segment += stride;
    }
  }
  for (int index = first; index < end; ++segment) {
    int sum = 0;
    for (; index < min(end, starts[segment + 1]); ++index) {
      sum += values[index];
    }
    atomicAdd(&sums[segment], sum);
  }
}

void prepare(int* values, int* starts, int* sums, int n, int segments) {
  place_segments<<<segments / 256 + 1, 256>>>(starts, n, segments);
}

void solve(const int* values, const int* starts, int* sums, int n, int segments) {
  cudaMemset(sums, 0, segments * sizeof(int));
  reference<<<(n + 1023) / 1024, 32>>>(values, starts, sums, n, segments);
}
