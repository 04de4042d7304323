// What the references of the llm track share.
#pragma once

#include <cuda_bf16.h>
#include <math.h>

using bf16 = __nv_bfloat16;

// The simulator runs references unoptimised, where cuda_bf16.h's conversions are chains of calls.
__device__ __forceinline__ float widened(const bf16& value) {
  return __uint_as_float(unsigned{reinterpret_cast<const unsigned short&>(value)} << 16);
}

// Rounds to the nearest, and to the even one at a tie.
__device__ __forceinline__ void store(bf16& place, float value) {
  const unsigned bits = __float_as_uint(value);
  reinterpret_cast<unsigned short&>(place) = (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
}

// A float holds the product of two BF16 numbers exactly.
__device__ __forceinline__ double pair_products(unsigned a, unsigned b) {
  return double{__uint_as_float(a << 16) * __uint_as_float(b << 16)} +
         __uint_as_float(a & 0xffff0000) * __uint_as_float(b & 0xffff0000);
}

// `count` is a multiple of 8.
__device__ inline double dot(const bf16* a, const bf16* b, int count) {
  double sum = 0;
  for (const bf16* end = a + count; a < end; a += 8, b += 8) {
    const uint4 x = *reinterpret_cast<const uint4*>(a);
    const uint4 y = *reinterpret_cast<const uint4*>(b);
    sum += pair_products(x.x, y.x) + pair_products(x.y, y.y) + pair_products(x.z, y.z) +
           pair_products(x.w, y.w);
  }
  return sum;
}

__device__ __forceinline__ size_t thread_index() {
  return size_t{blockIdx.x} * blockDim.x + threadIdx.x;
}

// Blocks of 128 threads, for a thread to each of `count` things.
inline unsigned blocks_for(size_t count) {
  return (count + 127) / 128;
}

// These two give every lane the answer for its warp.
__device__ inline double sum_of_lanes(double value) {
  for (int distance = 16; distance > 0; distance /= 2) {
    value += __shfl_xor_sync(0xffffffff, value, distance);
  }
  return value;
}

__device__ inline float max_of_lanes(float value) {
  for (int distance = 16; distance > 0; distance /= 2) {
    value = fmaxf(value, __shfl_xor_sync(0xffffffff, value, distance));
  }
  return value;
}
