// The reference for Fourier transforms of 1024 points: a block for each, in double. It loads the
// points in bit-reversed order, and then works in place.

constexpr int points = 1024;

__global__ void reference(const float* in, float* out) {
  __shared__ double2 values[points];
  __shared__ double2 roots[points / 2];
  const size_t first = size_t{blockIdx.x} * points;
  const int j = threadIdx.x;
  sincospi(-2.0 * j / points, &roots[j].y, &roots[j].x);
  for (int index = j; index < points; index += blockDim.x) {
    values[__brev(index) >> 22] =
        make_double2(in[2 * (first + index)], in[2 * (first + index) + 1]);
  }
  for (int span = 1; span < points; span *= 2) {
    __syncthreads();
    const int low = 2 * j - j % span;
    const double2 root = roots[j % span * (points / 2 / span)];
    const double2 even = values[low];
    const double2 odd = values[low + span];
    const double2 turned =
        make_double2(odd.x * root.x - odd.y * root.y, odd.x * root.y + odd.y * root.x);
    values[low] = make_double2(even.x + turned.x, even.y + turned.y);
    values[low + span] = make_double2(even.x - turned.x, even.y - turned.y);
  }
  __syncthreads();
  for (int index = j; index < points; index += blockDim.x) {
    out[2 * (first + index)] = static_cast<float>(values[index].x);
    out[2 * (first + index) + 1] = static_cast<float>(values[index].y);
  }
}

void solve(const float* in, float* out, int batch) {
  reference<<<batch, points / 2>>>(in, out);
}
