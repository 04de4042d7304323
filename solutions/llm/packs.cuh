// Packs: eight BF16 numbers that move in one access of 16 bytes, and are worked on as floats.
#pragma once

#include <cuda_bf16.h>

using bf16 = __nv_bfloat16;

constexpr int pack_size = 8;

// A pack as it lies in memory. `first` must be a multiple of 8 elements into its buffer.
__device__ inline uint4 load_bits(const bf16* first) {
  return *reinterpret_cast<const uint4*>(first);
}

struct Pack {
  float at[pack_size];
};

// A BF16 is the upper half of a float, so widening one takes only a shift or a mask.
__device__ inline Pack widen(uint4 bits) {
  return {{__uint_as_float(bits.x << 16), __uint_as_float(bits.x & 0xffff0000),
           __uint_as_float(bits.y << 16), __uint_as_float(bits.y & 0xffff0000),
           __uint_as_float(bits.z << 16), __uint_as_float(bits.z & 0xffff0000),
           __uint_as_float(bits.w << 16), __uint_as_float(bits.w & 0xffff0000)}};
}

__device__ inline Pack load_pack(const bf16* first) {
  return widen(load_bits(first));
}

// Two floats, each rounded to the nearest BF16, in one register.
__device__ inline unsigned rounded_pair(float low, float high) {
  const __nv_bfloat162 pair = __floats2bfloat162_rn(low, high);
  return reinterpret_cast<const unsigned&>(pair);
}

__device__ inline void store_pack(bf16* first, const Pack& pack) {
  *reinterpret_cast<uint4*>(first) =
      make_uint4(rounded_pair(pack.at[0], pack.at[1]), rounded_pair(pack.at[2], pack.at[3]),
                 rounded_pair(pack.at[4], pack.at[5]), rounded_pair(pack.at[6], pack.at[7]));
}

// How many pieces of `size` it takes to cover `count`.
__host__ __device__ constexpr int pieces(int count, int size) {
  return (count + size - 1) / size;
}
