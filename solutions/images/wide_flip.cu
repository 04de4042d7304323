// Mirror a picture in place, 16 bytes at a time. A block swaps a span of a row with its mirror
// image.

// A group is 16 pixels, which are three uint4s. A block has a thread for each group of its two
// spans.
constexpr int groups_per_span = 128;  // tune: 32, 64, 128, 256
constexpr int threads_per_block = 2 * groups_per_span;

// Reverses the four pixels in three words. Each digit of a selector, from the right, picks one of
// the eight bytes of the other two arguments.
__device__ uint3 reverse_four(unsigned a, unsigned b, unsigned c) {
  return make_uint3(__byte_perm(b, c, 0x2765), __byte_perm(__byte_perm(a, b, 0x4307), c, 0x3240),
                    __byte_perm(a, b, 0x2105));
}

// A row of the picture has `groups` groups, which is an even number.
__global__ void flip(uint4* picture, int groups) {
  // The left span and then the right: a short row, whose mirror image is what belongs in their
  // place.
  __shared__ uint4 spans[3 * threads_per_block];
  const int first_group = blockIdx.y * groups_per_span;
  const int span = min(groups_per_span, groups / 2 - first_group);
  const int gap = groups - 2 * (first_group + span);
  uint4* left = picture + 3 * (blockIdx.x * groups + first_group);

#pragma unroll
  for (int step = 0; step < 3; ++step) {
    const int index = step * threads_per_block + threadIdx.x;
    if (index < 6 * span) {
      spans[index] = left[index < 3 * span ? index : index + 3 * gap];
    }
  }
  __syncthreads();  // A group was loaded by three threads.

  if (threadIdx.x < 2 * span) {
    uint4* group = spans + 3 * threadIdx.x;
    const uint4 a = group[0];
    const uint4 b = group[1];
    const uint4 c = group[2];
    const uint3 first = reverse_four(c.y, c.z, c.w);
    const uint3 second = reverse_four(b.z, b.w, c.x);
    const uint3 third = reverse_four(a.w, b.x, b.y);
    const uint3 fourth = reverse_four(a.x, a.y, a.z);
    group[0] = make_uint4(first.x, first.y, first.z, second.x);
    group[1] = make_uint4(second.y, second.z, third.x, third.y);
    group[2] = make_uint4(third.z, fourth.x, fourth.y, fourth.z);
  }
  __syncthreads();  // And it is stored by three.

#pragma unroll
  for (int step = 0; step < 3; ++step) {
    const int index = step * threads_per_block + threadIdx.x;
    if (index < 6 * span) {
      const int mirror_group = 2 * span - 1 - index / 3;
      left[index < 3 * span ? index : index + 3 * gap] = spans[3 * mirror_group + index % 3];
    }
  }
}

// `picture` points to height x width pixels of three bytes, and width is a multiple of 32.
void solve(unsigned char* picture, int height, int width) {
  const int groups = width / 16;
  const dim3 grid(height, (groups / 2 + groups_per_span - 1) / groups_per_span);
  flip<<<grid, threads_per_block>>>(reinterpret_cast<uint4*>(picture), groups);
}
