// Mirror a picture in place, 16 bytes at a time. The lesson is in wide_flip.md.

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
  // TODO: Load both spans into shared memory, reverse each group, and store them in reverse order.
}

// `picture` points to height x width pixels of three bytes, and width is a multiple of 32.
void solve(unsigned char* picture, int height, int width) {
  const int groups = width / 16;
  const dim3 grid(height, (groups / 2 + groups_per_span - 1) / groups_per_span);
  flip<<<grid, threads_per_block>>>(reinterpret_cast<uint4*>(picture), groups);
}
