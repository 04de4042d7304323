// The reference for a scaled product in E4M3. The inputs are even whole numbers from 16 to 240, of
// either sign. So their halves fit in a signed char, and the sums are exact in an int.
#include "llm_numbers.cuh"

// Keeps each byte's sign and five random bits, which count up from the code of 16.
__global__ void make_codes(unsigned* words) {
  unsigned& word = words[thread_index()];
  word = (word & 0x9f9f9f9f) + 0x58585858;
}

__device__ unsigned halves_of(unsigned codes) {
  unsigned halves = 0;
  for (int shift = 0; shift < 32; shift += 8) {
    const int half = (8 + (codes >> shift & 7)) << ((codes >> shift >> 3 & 15) - 11);
    halves |= ((codes >> shift & 128 ? -half : half) & 255) << shift;
  }
  return halves;
}

// The rows' pieces of 16 are put side by side, so that neighbouring lanes read neighbours.
__global__ void decode(const uint4* codes, uint4* halves, int rows, int pieces) {
  const size_t index = thread_index();
  const uint4 piece = codes[index % rows * pieces + index / rows];
  halves[index] = {halves_of(piece.x), halves_of(piece.y), halves_of(piece.z), halves_of(piece.w)};
}

__global__ void reference(const int4* a, const int4* b, const float* a_scales,
                          const float* b_scales, bf16* C, int M, int N, int pieces) {
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  const int col = blockIdx.x * blockDim.x + threadIdx.x;
  a += row;
  b += col;
  int sum = 0;
  for (int piece = 0; piece < pieces; ++piece, a += M, b += N) {
    const int4 x = *a;
    const int4 y = *b;
    sum = __dp4a(x.x, y.x, __dp4a(x.y, y.y, __dp4a(x.z, y.z, __dp4a(x.w, y.w, sum))));
  }
  store(C[size_t{1} * row * N + col], 4.0 * sum * a_scales[row] * b_scales[col]);
}

int4* decoded(const unsigned char* codes, int rows, int K) {
  uint4* halves = nullptr;
  cudaMalloc(&halves, size_t{1} * rows * K);
  decode<<<rows / 128 * (K / 16), 128>>>(reinterpret_cast<const uint4*>(codes), halves, rows,
                                         K / 16);
  return reinterpret_cast<int4*>(halves);
}

void prepare(unsigned char* A, unsigned char* Bt, float* a_scales, float* b_scales, bf16* C, int M,
             int N, int K) {
  make_codes<<<M / 128 * (K / 4), 128>>>(reinterpret_cast<unsigned*>(A));
  make_codes<<<N / 128 * (K / 4), 128>>>(reinterpret_cast<unsigned*>(Bt));
}

void solve(const unsigned char* A, const unsigned char* Bt, const float* a_scales,
           const float* b_scales, bf16* C, int M, int N, int K) {
  int4* a = decoded(A, M, K);
  int4* b = decoded(Bt, N, K);
  reference<<<dim3(N / 32, M / 16), dim3(32, 16)>>>(a, b, a_scales, b_scales, C, M, N, K / 16);
  cudaFree(a);
  cudaFree(b);
}
